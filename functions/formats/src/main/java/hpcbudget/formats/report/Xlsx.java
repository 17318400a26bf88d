package hpcbudget.formats.report;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Tables, each under a title, as a workbook. */
public final class Xlsx {
    private static final int HEADER_ROW = 2;

    private Xlsx() {}

    /** Its name is on its tab. */
    public record Sheet(String name, String title, List<String> header, List<? extends List<?>> rows) {}

    public static byte[] of(String name, String title, List<String> header, List<? extends List<?>> rows) {
        return of(List.of(new Sheet(name, title, header, rows)));
    }

    /** Amounts go into cells as numbers, and all else as text, which no spreadsheet evaluates. */
    public static byte[] of(List<Sheet> sheets) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "hpcbudget", "1.0")) {
            sheets.forEach(sheet -> write(workbook.newWorksheet(sheet.name()), sheet));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(Worksheet sheet, Sheet table) {
        sheet.value(0, 0, table.title());
        for (int column = 0; column < table.header().size(); column++) {
            sheet.width(column, 22);
            sheet.value(HEADER_ROW, column, table.header().get(column));
            sheet.style(HEADER_ROW, column).bold().set();
            for (int row = 0; row < table.rows().size(); row++) {
                write(sheet, HEADER_ROW + 1 + row, column, table.rows().get(row).get(column));
            }
        }
    }

    private static void write(Worksheet sheet, int row, int column, Object cell) {
        if (cell instanceof Money || cell instanceof ServiceUnits) {
            sheet.value(row, column, cell instanceof Money money ? money.toTheCent() : ((ServiceUnits) cell).amount());
            sheet.style(row, column).format("#,##0.00").set();
        } else {
            sheet.value(row, column, cell.toString());
        }
    }
}
