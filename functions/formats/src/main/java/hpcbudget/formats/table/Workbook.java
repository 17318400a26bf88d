package hpcbudget.formats.table;

import hpcbudget.core.common.BadInputException;
import hpcbudget.formats.input.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** Reads the one worksheet of an xlsx file that holds the table. Formulas give their saved values. */
final class Workbook {
    private static final int MAX_UNPACKED_BYTES = 20_000_000;
    private static final int MAX_COLUMNS = 64;
    private static final MathContext EXCEL_PRECISION = new MathContext(15);

    private Workbook() {}

    static Sheet read(InputFile file, Predicate<Row> isHeader) {
        List<List<Row>> sheets = worksheets(file);
        List<List<Row>> tables = sheets.size() < 2
                ? sheets
                : sheets.stream()
                        .filter(rows -> rows.stream().anyMatch(isHeader))
                        .toList();
        if (sheets.size() > 1 && tables.size() != 1) {
            throw new BadInputException(file.name() + ": it is not clear which of its " + sheets.size()
                    + " worksheets to read; give just one of them a header, or hide the others");
        }
        return new Sheet(Sheet.Kind.WORKBOOK, tables.isEmpty() ? List.of() : tables.get(0));
    }

    private static List<List<Row>> worksheets(InputFile file) {
        try {
            requireSmallWhenUnpacked(file);
            try (ReadableWorkbook workbook = new ReadableWorkbook(new ByteArrayInputStream(file.bytes()))) {
                List<List<Row>> sheets = new ArrayList<>();
                for (var sheet : workbook.getSheets()
                        .filter(each -> each.getVisibility() == SheetVisibility.VISIBLE)
                        .toList()) {
                    try (var stream = sheet.openStream()) {
                        List<Row> rows = stream.map(Workbook::row)
                                .filter(Row::hasContent)
                                .toList();
                        if (!rows.isEmpty()) {
                            sheets.add(rows);
                        }
                    }
                }
                return sheets;
            }
        } catch (BadInputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The reader reports damage with whatever exception it happens to meet.
            throw new BadInputException(
                    file.name() + ": it is not a readable xlsx workbook; save it again as xlsx or CSV");
        }
    }

    /** The sizes that a zip file declares can be false, so this counts what really comes out. */
    private static void requireSmallWhenUnpacked(InputFile file) throws IOException {
        try (ZipFile zip = ZipFile.builder().setByteArray(file.bytes()).get()) {
            int left = MAX_UNPACKED_BYTES;
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                try (InputStream in = zip.getInputStream(entry)) {
                    left -= in.readNBytes(left + 1).length;
                }
                if (left < 0) {
                    throw new BadInputException(
                            file.name() + ": it unpacks to more than 20 MB; save the table alone, as CSV");
                }
            }
        }
    }

    private static Row row(org.dhatim.fastexcel.reader.Row row) {
        return new Row(
                row.getRowNum(),
                row.stream().limit(MAX_COLUMNS).map(Workbook::text).toList());
    }

    private static String text(@Nullable Cell cell) {
        if (cell == null) {
            return "";
        }
        boolean numeric = cell.getType() == CellType.NUMBER || cell.getValue() instanceof BigDecimal;
        if (!numeric) {
            return cell.getText();
        }
        BigDecimal number =
                ((BigDecimal) cell.getValue()).round(EXCEL_PRECISION).stripTrailingZeros();
        if (Math.abs(number.scale()) > 30) {
            return number.toString();
        }
        // Three decimals could be taken for thousands.
        return (number.scale() == 3 ? number.setScale(4) : number).toPlainString();
    }
}
