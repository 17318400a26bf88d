package hpcbudget.cli.command;

import hpcbudget.cli.replay.ReplayPolicy;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.formats.config.Scalars;
import hpcbudget.formats.input.Spelling;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.function.Function;
import picocli.CommandLine;

/** Reads the values of options, and says what is wrong with one that cannot be read. */
final class Converters {
    private Converters() {}

    /** Only the subcommands that have been added already get them. */
    static void register(CommandLine line) {
        line.registerConverter(int.class, explained(Converters::wholeNumber))
                .registerConverter(Integer.class, explained(Converters::wholeNumber))
                .registerConverter(Instant.class, explained(Converters::instant))
                .registerConverter(LocalDate.class, explained(Scalars::date))
                .registerConverter(Money.class, explained(text -> Money.of(Scalars.decimal(text))))
                .registerConverter(ZoneId.class, explained(Scalars::zone))
                .registerConverter(BigDecimal.class, explained(Scalars::positive))
                .registerConverter(ReplayPolicy.class, explained(text -> Spelling.choice(text, ReplayPolicy.class)));
    }

    private static <T> CommandLine.ITypeConverter<T> explained(Function<String, T> parser) {
        return text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException e) {
                throw new CommandLine.TypeConversionException(e.getMessage());
            }
        };
    }

    private static int wholeNumber(String text) {
        try {
            return Integer.parseInt(text);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(
                    Text.quote(text)
                            + (text.matches("[-+]?\\d+")
                                    ? " is too large; check the digits"
                                    : " is not a whole number; write digits only"),
                    e);
        }
    }

    private static Instant instant(String text) {
        try {
            Instant instant = text.contains("T")
                    ? OffsetDateTime.parse(text).toInstant()
                    : DateRange.startOf(LocalDate.parse(text));
            Scalars.date(DateRange.dayOf(instant).toString());
            return instant;
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " is not a time; write it with its zone, as in 2025-03-10T00:00:00Z", e);
        }
    }
}
