package hpcbudget.formats.report;

import hpcbudget.core.common.Money;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.formats.input.Spelling;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** A chargeback as a spreadsheet opens it. */
public final class ChargebackSheet {
    public static final List<String> HEADER = List.of("month", "line", "costCentre", "group", "user", "usd");

    private ChargebackSheet() {}

    public static List<List<Object>> rows(Chargeback month) {
        return month.lines().stream()
                .map(line -> List.<Object>of(
                        line.month(),
                        (line.month().equals(month.month()) ? "" : "adjustment: ") + Spelling.of(line.kind()),
                        line.costCentre(),
                        line.group(),
                        line.user(),
                        line.amount()))
                .toList();
    }

    public static String statement(Chargeback month) {
        return month.month() + " ("
                + (!month.closed().isEmpty() ? "closed " + month.closed() : month.estimated() ? "estimated" : "open")
                + "). Groups are charged " + month.basis()
                + ". Adjustments aside, the lines add up to the account's total of " + month.accountTotal() + ".";
    }

    /** Every row carries the basis, so that the file stays one table. */
    public static String csv(Chargeback month) {
        return Csv.of(
                Stream.concat(HEADER.stream(), Stream.of("basis")).toList(),
                rows(month).stream()
                        .map(row -> Stream.concat(row.stream(), Stream.of(month.basis()))
                                .toList()));
    }

    /** Text goes into cells as text, which no spreadsheet evaluates. */
    public static byte[] xlsx(Chargeback month) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "hpcbudget", "1.0")) {
            Worksheet sheet = workbook.newWorksheet(month.month().toString());
            sheet.value(0, 0, statement(month));
            List<List<?>> rows = Stream.<List<?>>concat(Stream.of(HEADER), rows(month).stream())
                    .toList();
            for (int row = 0; row < rows.size(); row++) {
                for (int column = 0; column < HEADER.size(); column++) {
                    Object cell = rows.get(row).get(column);
                    if (cell instanceof Money money) {
                        sheet.value(row + 2, column, money.toTheCent());
                    } else {
                        sheet.value(row + 2, column, cell.toString());
                    }
                }
            }
            IntStream.range(0, HEADER.size()).forEach(column -> sheet.width(column, 22));
            sheet.range(2, 0, 2, HEADER.size() - 1).style().bold().set();
            sheet.range(2, HEADER.size() - 1, rows.size() + 1, HEADER.size() - 1)
                    .style()
                    .format("#,##0.00")
                    .set();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
