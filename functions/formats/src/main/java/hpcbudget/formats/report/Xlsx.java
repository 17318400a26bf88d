package hpcbudget.formats.report;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** One table under a title, as a workbook. */
public final class Xlsx {
    private static final int HEADER_ROW = 2;

    private Xlsx() {}

    /** Amounts go into cells as numbers, and all else as text, which no spreadsheet evaluates. */
    public static byte[] of(String name, String title, List<String> header, List<? extends List<?>> rows) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "hpcbudget", "1.0")) {
            Worksheet sheet = workbook.newWorksheet(name);
            sheet.value(0, 0, title);
            for (int column = 0; column < header.size(); column++) {
                sheet.width(column, 22);
                sheet.value(HEADER_ROW, column, header.get(column));
                sheet.style(HEADER_ROW, column).bold().set();
                for (int row = 0; row < rows.size(); row++) {
                    write(sheet, HEADER_ROW + 1 + row, column, rows.get(row).get(column));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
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
