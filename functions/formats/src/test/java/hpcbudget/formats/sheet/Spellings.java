package hpcbudget.formats.sheet;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.Money;
import hpcbudget.formats.input.InputFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Saves a table in one of the many ways in which a person or a program might. Cells are text, Money, Long, LocalDate or Instant. */
final class Spellings {
    private static final List<String> DATES = List.of(
            "uuuu-MM-dd",
            "uuuu/M/d",
            "M/d/uuuu",
            "dd/MM/uuuu",
            "M/d/uu",
            "dd.MM.uuuu",
            "dd-MM-uuuu",
            "d-MMM-uu",
            "MMM d, uuuu",
            "EEEE, d MMMM uuuu");
    private static final List<String> TIMES = List.of(" HH:mm", " H:mm:ss", " h:mm:ss a", " HH:mm:ss.SSS");

    private final Random random;
    private final DecimalFormat amounts;
    private final DecimalFormat counts;
    private final String date;
    private final String time;
    private final ZoneOffset zone;

    Spellings(Random random) {
        this.random = random;
        DecimalFormatSymbols symbols = new DecimalFormatSymbols(Locale.US);
        String marks = pick(List.of(".,", ",.", ",\u00a0", ". ", ".'"));
        symbols.setMonetaryDecimalSeparator(marks.charAt(0));
        symbols.setDecimalSeparator(marks.charAt(0));
        symbols.setGroupingSeparator(marks.charAt(1));
        this.amounts = new DecimalFormat(
                pick(List.of(
                        "0.##",
                        "#,##0.##",
                        "#,##0.00",
                        "$#,##0.00",
                        " $ #,##0.00 ; $ (#,##0.00)",
                        "#,##0.00 USD",
                        "0.0000")),
                symbols);
        this.counts = new DecimalFormat(pick(List.of("0", "0.0", "#,##0")), symbols);
        this.date = pick(DATES);
        this.time = pick(TIMES);
        this.zone = ZoneOffset.ofHours(pick(List.of(0, 0, 1, -5)));
    }

    /** The rows must have an amount with cents and a day after the 12th, which settle the rest. */
    InputFile save(List<String> names, List<List<Object>> table) throws IOException {
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, names.size()).boxed().toList());
        if (random.nextBoolean()) {
            Collections.shuffle(order, random);
        }
        int margin = pick(List.of(0, 0, 0, 1, 2));
        boolean remarks = random.nextBoolean();
        List<List<Object>> rows = new ArrayList<>();
        BiConsumer<List<?>, String> add = (cells, remark) -> {
            List<Object> row = new ArrayList<>(Collections.nCopies(margin, ""));
            order.forEach(position -> row.add(cells.get(position)));
            row.add(remarks ? remark : "");
            rows.add(row);
        };
        rows.addAll(pick(List.of(
                List.of(),
                List.of(List.of("Research computing, 2025")),
                List.of(List.of("Report"), List.of("Exported:", "2025-06-01"), List.of()))));
        int style = random.nextInt(4);
        add.accept(names.stream().map(name -> heading(name, style)).toList(), "Remarks");
        for (List<Object> row : table) {
            add.accept(row, pick(List.of("", "café; \"agreed\"", "two\nlines")));
            rows.addAll(pick(
                    List.of(List.of(), List.of(), List.of(), List.of(List.of("", "")), List.of(List.of("# checked")))));
        }
        if (random.nextBoolean()) {
            add.accept(total(table), "");
        }
        rows.addAll(pick(List.of(
                List.of(),
                List.of(List.of("Approved by finance on 3 March")),
                List.of(List.of(), List.of("Source: ledger", "page 1")))));
        return new InputFile("table", random.nextInt(5) == 0 ? workbook(rows) : text(rows));
    }

    private static String heading(String name, int style) {
        String words = name.replaceAll("([A-Z])", " $1");
        return switch (style) {
            case 0 -> name;
            case 1 -> words.toUpperCase(Locale.ROOT);
            case 2 -> words.replace(' ', '_').toLowerCase(Locale.ROOT);
            default -> Character.toUpperCase(words.charAt(0)) + words.substring(1);
        };
    }

    private List<Object> total(List<List<Object>> table) {
        List<Object> total = new ArrayList<>(
                List.of(pick(List.of("Total", "TOTAL:", "Grand total", "Sum", "Gesamt", "All groups", ""))));
        for (int position = 1; position < table.get(0).size(); position++) {
            int column = position;
            total.add(
                    table.get(0).get(column) instanceof Money
                            ? Money.sum(table.stream().map(row -> (Money) row.get(column)))
                            : "");
        }
        return total;
    }

    private byte[] text(List<List<Object>> rows) {
        CSVFormat format = CSVFormat.DEFAULT
                .builder()
                .setDelimiter(pick(List.of(',', ';', '\t', '|')))
                .setQuoteMode(pick(List.of(QuoteMode.MINIMAL, QuoteMode.ALL)))
                .get();
        String end = pick(List.of("\n", "\r\n", "\r", "\r\r\n"));
        String text = rows.stream()
                        .map(row -> format.format(row.stream().map(this::cell).toArray()))
                        .collect(joining(end))
                + pick(List.of("", end, end + "\u001a"));
        String charset = pick(List.of("UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"));
        return ((charset.equals("UTF-8") && random.nextBoolean() ? "\uFEFF" : "") + text)
                .getBytes(Charset.forName(charset));
    }

    private String cell(Object value) {
        if (value instanceof Money money) {
            return amounts.format(money.dollars());
        }
        if (value instanceof LocalDate day) {
            return DateTimeFormatter.ofPattern(date, Locale.US).format(day);
        }
        if (value instanceof Instant instant) {
            return DateTimeFormatter.ofPattern(date + time + (zone.equals(ZoneOffset.UTC) ? "" : " xxx"), Locale.US)
                    .format(instant.atOffset(zone));
        }
        return value instanceof Long count ? counts.format(count) : value + pick(List.of("", "", " ", "\u00a0"));
    }

    private byte[] workbook(List<List<Object>> rows) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "test", "1.0")) {
            workbook.newWorksheet("Cover").value(0, 0, "Draft");
            Worksheet sheet = workbook.newWorksheet("Table");
            for (int row = 0; row < rows.size(); row++) {
                for (int column = 0; column < rows.get(row).size(); column++) {
                    write(sheet, row, column, rows.get(row).get(column));
                }
            }
        }
        return bytes.toByteArray();
    }

    private void write(Worksheet sheet, int row, int column, Object value) {
        if (value instanceof Money money) {
            sheet.value(row, column, money.dollars());
            sheet.style(row, column)
                    .format(pick(List.of("0.00", "[$$-409]#,##0")))
                    .set();
        } else if (value instanceof Long count) {
            sheet.value(row, column, count);
        } else if (value instanceof LocalDate day) {
            sheet.value(row, column, day);
        } else if (value instanceof Instant instant) {
            sheet.value(row, column, LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
            sheet.style(row, column).format("m/d/yy h:mm").set();
        } else {
            sheet.value(row, column, value.toString());
        }
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
