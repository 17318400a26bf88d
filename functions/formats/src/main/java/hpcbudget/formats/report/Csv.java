package hpcbudget.formats.report;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** CSV in which no cell can start a formula. Numbers stay numbers, negative ones too. */
public final class Csv {
    private static final CSVFormat FORMAT =
            CSVFormat.RFC4180.builder().setRecordSeparator('\n').get();

    /** A spreadsheet set to split on semicolons starts a new cell after one, whatever the quoting. */
    private static final Pattern FORMULA_START = Pattern.compile("(^|;)(?=[\\s\\h\"]*+[=+\\-@＝＋－＠])");

    private Csv() {}

    public static String of(Stream<? extends List<?>> rows) {
        StringBuilder text = new StringBuilder();
        try {
            write(rows, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    /** For more rows than should be held as one text. */
    static void write(Stream<? extends List<?>> rows, Appendable out) throws IOException {
        CSVPrinter printer = new CSVPrinter(out, FORMAT);
        for (Iterator<? extends List<?>> each = rows.iterator(); each.hasNext(); ) {
            printer.printRecord(each.next().stream().map(Csv::cell).toList());
        }
        printer.flush();
    }

    public static String of(List<String> header, Stream<? extends List<?>> rows) {
        return of(Stream.concat(Stream.of(header), rows));
    }

    private static String cell(Object value) {
        if (value instanceof Money money) {
            return money.toTheCent().toPlainString();
        }
        if (value instanceof ServiceUnits units) {
            return units.amount().toPlainString();
        }
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        if (value instanceof Number) {
            return value.toString();
        }
        String text = value.toString();
        return isPlain(text) ? text : FORMULA_START.matcher(Text.oneLine(text)).replaceAll("$1'");
    }

    /** Most cells are, and searching each of them would take most of an export's time. */
    private static boolean isPlain(String text) {
        for (int index = 0; index < text.length(); index++) {
            char character = text.charAt(index);
            if (character < ' ' || character > '~' || character == ';') {
                return false;
            }
        }
        return text.isEmpty() || Character.isLetterOrDigit(text.charAt(0));
    }
}
