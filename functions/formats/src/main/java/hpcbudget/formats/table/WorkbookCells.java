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
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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
        String shown = LITERAL.matcher(code)
                .replaceAll(literal -> Matcher.quoteReplacement(IntStream.rangeClosed(1, 3)
                        .mapToObj(literal::group)
                        .filter(Objects::nonNull)
                        .collect(joining())));
        return new Format(
                placeholders.matches("(?i)[^#0?]*[dy].*"),
                placeholders.contains("%")
                        ? "%"
                        : Units.otherCurrency(shown)
                                .map(currency -> " " + currency)
                                .orElse(""),
                code.matches("0{2,20}") ? code.length() : 0);
    }
}
