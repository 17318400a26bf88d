package hpcbudget.formats.table;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Reads the numbers and dates of one column. Where a cell such as {@code 1,000} or {@code 1/2/2025} could be read two ways, the column's
 * other cells settle it. If they say nothing, the table's other columns do. If they disagree, the cell is refused.
 */
final class Notation {
    private static final BigDecimal LARGEST = BigDecimal.TEN.pow(10);
    private static final int MAX_REMEMBERED = 50_000;

    /** What the cells that can be read only one way have shown. */
    record Evidence(Set<Numbers.Mark> marks, Set<SheetDates.Order> slashed, Set<SheetDates.Order> dotted) {
        Evidence() {
            this(
                    EnumSet.noneOf(Numbers.Mark.class),
                    EnumSet.noneOf(SheetDates.Order.class),
                    EnumSet.noneOf(SheetDates.Order.class));
        }

        void add(Column.Type type, String cell) {
            if (type.isNumeric()) {
                Numbers.markShownBy(cell).ifPresent(marks::add);
            } else if (type == Column.Type.DATE && !cell.startsWith("-", 4)) {
                SheetDates.orderShownBy(cell, false).ifPresent(slashed::add);
                SheetDates.orderShownBy(cell, true).ifPresent(dotted::add);
            }
        }

        void add(Evidence other) {
            marks.addAll(other.marks);
            slashed.addAll(other.slashed);
            dotted.addAll(other.dotted);
        }
    }

    private final Sheet.Kind kind;
    private final String zone;
    private final Supplier<List<Evidence>> evidence;
    private final Map<String, SheetDates.Written> dates = new HashMap<>();
    private final Map<String, Instant> times = new HashMap<>();

    /**
     * @param zone that of times which give none, or empty for UTC
     * @param evidence the column's, then the table's; it is asked for only if a cell is in doubt
     */
    Notation(Sheet.Kind kind, String zone, Supplier<List<Evidence>> evidence) {
        this.zone = zone;
        this.kind = kind;
        this.evidence = evidence;
    }

    /** With any number of decimals: between commas, {@code 1.234} is a little over a dollar unless another cell says otherwise. */
    Money amount(String cell) {
        return money(cell, kind == Sheet.Kind.COMMAS);
    }

    /** Nobody gives a budget three decimals, so {@code 1.000} needs another cell to vouch for it. */
    Money budget(String cell) {
        return money(cell, kind == Sheet.Kind.COMMAS && cell.contains(","));
    }

    BigDecimal number(String cell) {
        return unitless(cell, kind == Sheet.Kind.COMMAS);
    }

    long count(String cell) {
        BigDecimal number = unitless(cell, cell.contains(",")).stripTrailingZeros();
        if (number.signum() < 0 || number.scale() > 0) {
            throw new IllegalArgumentException(
                    Text.quote(cell) + " is not a whole number of 0 or more; write digits only");
        }
        return number.longValueExact();
    }

    LocalDate date(String cell) {
        return remembered(dates, cell, this::written).day();
    }

    Instant time(String cell) {
        return remembered(times, cell, text -> instant(written(text)));
    }

    private Instant instant(SheetDates.Written written) {
        if (zone.isEmpty() || !written.zone().isEmpty()) {
            return written.instant();
        }
        try {
            return new SheetDates.Written(written.local(), zone).instant();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("under this heading, " + e.getMessage(), e);
        }
    }

    private Money money(String cell, boolean pointByDefault) {
        if (!Numbers.isPlain(cell)
                && Numbers.resembles(cell)
                && Units.otherCurrency(cell).isPresent()) {
            throw new IllegalArgumentException(Text.quote(cell)
                    + " is not in US dollars, as the bill is; convert it, and write it with $ or no sign");
        }
        if (!Numbers.resembles(cell)) {
            throw new IllegalArgumentException(Text.quote(cell)
                    + (cell.startsWith("=")
                            ? " is a formula that has no saved value; open the file in a spreadsheet, and save it"
                            : " is not an amount; write US dollars as in 1000 or 1000.50"));
        }
        return Money.of(value(cell, pointByDefault || (cell.startsWith("$") && cell.contains(","))));
    }

    private BigDecimal unitless(String cell, boolean pointByDefault) {
        if (!Numbers.isPlain(cell)
                && (!Numbers.resembles(cell) || Units.otherCurrency(cell).isPresent())) {
            throw new IllegalArgumentException(Text.quote(cell) + " is not a number; write it in digits, with no unit");
        }
        return value(cell, pointByDefault);
    }

    private BigDecimal value(String cell, boolean pointByDefault) {
        if (Units.isFormattedAsOther(cell)) {
            throw new IllegalArgumentException(
                    Text.quote(cell)
                            + " is neither plain US dollars nor a plain number; convert it, and give the cell the format General");
        }
        BigDecimal value = Numbers.parse(
                cell,
                () -> settled(Evidence::marks, Optional.of(Numbers.Mark.POINT).filter(mark -> pointByDefault)));
        if (value.abs().compareTo(LARGEST) > 0) {
            throw new IllegalArgumentException(Text.quote(cell) + " is more than ten billion; check the digits");
        }
        return value;
    }

    private SheetDates.Written written(String cell) {
        return SheetDates.parse(
                cell,
                kind,
                dotted -> dotted
                        ? settled(Evidence::dotted, Optional.of(SheetDates.Order.DAY_FIRST))
                        : settled(Evidence::slashed, Optional.empty()));
    }

    private <T> Optional<T> settled(Function<Evidence, Set<T>> question, Optional<T> byDefault) {
        for (Evidence each : evidence.get()) {
            Set<T> shown = question.apply(each);
            if (!shown.isEmpty()) {
                return shown.size() == 1 ? Optional.of(shown.iterator().next()) : Optional.empty();
            }
        }
        return byDefault;
    }

    /** A long table gives each date and name many times over. */
    static <T> T remembered(Map<String, T> known, String cell, Function<String, T> parser) {
        if (known.size() > MAX_REMEMBERED) {
            known.clear();
        }
        return known.computeIfAbsent(cell, parser);
    }
}
