package hpcbudget.formats.table;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/** Writes a workbook's cells as text that keeps what their formats say: that a number is a date, a percentage or another currency. */
final class WorkbookCells {
    private static final MathContext EXCEL_PRECISION = new MathContext(15);
    private static final Pattern SUM = Pattern.compile("(?i)(SUM|SUBTOTAL)\\(.*[:\\[].*");

    /** What a format shows as it stands, with any currency in group 1, 2 or 3; or its padding, colours and conditions. */
    private static final Pattern LITERAL =
            Pattern.compile("\\[\\$([^-\\]]*)[^\\]]*]|\"([^\"]*)\"|\\\\(.)|[_*].|\\[[^\\]]*]|(?i:General)");

    /** The numbers of the formats for dates that a workbook need not spell out. */
    private static final Set<Integer> BUILT_IN_DATES =
            Set.of(14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58);

    /** A currency's sign, and the locale whose currency it is. */
    private static final Pattern CURRENCY = Pattern.compile("\\[\\$([^-\\]]+)-?([^\\]]*)]");

    /** The locales in which $ is the US dollar, by Windows' numbers or by name. */
    private static final Pattern US_LOCALE = Pattern.compile(
            "(?i)|(\\p{XDigit}*0)?(409|45C|475)|\\p{XDigit}*(540A|500A|440A|300A|3009)|.*-(US|PR|SV|EC)");

    /** Signs that are too short to look for in a sentence, but are plain beside a number. */
    private static final Pattern SHORT_SIGN =
            Pattern.compile("(?iu)(?<!\\p{L})(Ft|R|Rs|Rp|RM|S?Fr|TL|lei|kn|din|Dhs?|KSh|лв|р|руб|грн|円|元|원)(?!\\p{L})");

    private static final Pattern SCALING_COMMA = Pattern.compile("[0#?],+(?![0#?,])");

    private record Format(boolean date, String suffix, int digits) {}

    private final Sheet.Kind kind;
    private final Map<String, Format> formats = new HashMap<>();

    WorkbookCells(Sheet.Kind kind) {
        this.kind = kind;
    }

    Row row(org.dhatim.fastexcel.reader.Row row) {
        return new Row(
                row.getRowNum(),
                row.stream().map(this::text).toList(),
                row.stream()
                        .anyMatch(cell -> cell != null
                                && cell.getFormula() != null
                                && SUM.matcher(cell.getFormula()).matches()));
    }

    private String text(@Nullable Cell cell) {
        if (cell == null) {
            return "";
        }
        if (!(cell.getValue() instanceof BigDecimal value)) {
            boolean neverComputed = cell.getFormula() != null && cell.getValue() == null;
            return neverComputed ? "=" + cell.getFormula() : cell.getText();
        }
        BigDecimal number = value.round(EXCEL_PRECISION).stripTrailingZeros();
        if (Math.abs(number.scale()) > 30) {
            return number.toString();
        }
        Format format =
                formats.computeIfAbsent(requireNonNullElse(cell.getDataFormatString(), ""), WorkbookCells::format);
        if (format.date() || BUILT_IN_DATES.contains(requireNonNullElse(cell.getDataFormatId(), 0))) {
            return SheetDates.ofSerial(number, kind).map(WorkbookCells::iso).orElseGet(number::toPlainString);
        }
        if (format.suffix().equals("%")) {
            return number.movePointRight(2).toPlainString() + "%";
        }
        // Three decimals could be taken for thousands.
        String plain = (number.scale() == 3 ? number.setScale(4) : number).toPlainString();
        return "0".repeat(number.signum() < 0 ? 0 : Math.max(0, format.digits() - plain.length()))
                + plain
                + format.suffix();
    }

    private static String iso(LocalDateTime time) {
        return time.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? time.toLocalDate().toString()
                : time.toString();
    }

    private static Format format(String code) {
        String placeholders = LITERAL.matcher(code).replaceAll("");
        String shown = shown(code);
        return new Format(
                placeholders.matches("(?i)[^#0?]*[dy].*"),
                placeholders.contains("%")
                        ? "%"
                        : Units.otherCurrency(shown)
                                .map(currency -> " " + currency)
                                .or(() -> otherUnit(code).map(Units::formattedAs))
                                .orElse(""),
                code.matches("0{2,20}") ? code.length() : 0);
    }

    private static String shown(String code) {
        return LITERAL.matcher(code)
                .replaceAll(literal -> Matcher.quoteReplacement(IntStream.rangeClosed(1, 3)
                        .mapToObj(literal::group)
                        .filter(Objects::nonNull)
                        .collect(joining())));
    }

    private static Optional<String> otherUnit(String code) {
        return CURRENCY.matcher(code)
                .results()
                .filter(sign -> sign.group(1).equals("$")
                        ? !US_LOCALE.matcher(sign.group(2)).matches()
                        : !Units.isDollars(sign.group(1).strip()))
                .map(sign -> sign.group(1).equals("$") ? "another country's $" : sign.group(1))
                .findFirst()
                .or(() -> SHORT_SIGN
                        .matcher(shown(code))
                        .results()
                        .map(MatchResult::group)
                        .findFirst())
                .or(() -> Stream.of(code.split(";", -1))
                        .flatMap(section -> scale(section).stream())
                        .findFirst());
    }

    /** A comma after the digits divides only what is shown, so the saved value is then the whole amount. */
    private static Optional<String> scale(String section) {
        return SCALING_COMMA.matcher(LITERAL.matcher(section).replaceAll("")).find()
                ? Optional.empty()
                : Stream.concat(
                                Stream.of(shown(section).split("\\P{L}+", -1)),
                                LITERAL.matcher(section)
                                        .results()
                                        .map(literal -> shown(literal.group()).strip()))
                        .filter(Units::namesScale)
                        .findFirst();
    }
}
