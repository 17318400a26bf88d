package hpcbudget.formats.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.core.common.BadInputException;
import hpcbudget.formats.input.FileContent;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOSupplier;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** Reads the one worksheet of an xlsx file that holds the table. Formulas give their saved values. */
final class Workbook {
    /** Every part but the worksheets is held in memory whole. */
    private static final int MAX_SHARED_BYTES = 20_000_000;

    private static final ReadingOptions WITH_FORMATS = new ReadingOptions(true, false);

    /** The library knows only one of the two ways to write this. */
    private static final Pattern DATE_SYSTEM_1904 = Pattern.compile("date1904\\s*=\\s*[\"'](1|true)[\"']");

    private final String file;
    private final byte[] bytes;
    private final Sheet.Kind kind;

    private Workbook(FileContent content, SizeLimit limit) {
        this.file = content.name();
        if (content.size() > limit.workbookBytes) {
            throw new BadInputException(file + ": it is a workbook of more than " + limit.workbookBytes / 1_000_000
                    + " MB; save the table alone, as CSV");
        }
        this.bytes = content.bytes();
        this.kind = reading(() -> inspect(limit));
    }

    static Sheet read(FileContent content, SizeLimit limit, Predicate<Row> isHeader) {
        Workbook workbook = new Workbook(content, limit);
        List<Sheet> sheets = workbook.visibleWorksheets().stream()
                .map(index -> new Sheet(
                        workbook.file, workbook.kind, visitor -> workbook.scan(index, limit, visitor), isHeader))
                .filter(sheet -> !sheet.top().isEmpty())
                .toList();
        if (sheets.isEmpty()) {
            return new Sheet(workbook.file, workbook.kind, visitor -> {}, isHeader);
        }
        List<Sheet> tables = sheets.stream()
                .filter(sheet -> sheets.size() == 1 || sheet.top().stream().anyMatch(isHeader))
                .toList();
        if (tables.size() != 1) {
            throw new BadInputException(workbook.file + ": it is not clear which of its " + sheets.size()
                    + " worksheets to read; give just one of them a header, or hide the others");
        }
        return tables.get(0);
    }

    /** Finds the date system. The sizes that a zip file declares can be false, so this also counts what really comes out. */
    private Sheet.Kind inspect(SizeLimit limit) throws IOException {
        Sheet.Kind found = Sheet.Kind.WORKBOOK;
        try (ZipFile zip = ZipFile.builder().setByteArray(bytes).get()) {
            long left = limit.unpackedBytes;
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                long most = entry.getName().contains("worksheets/") ? left : Math.min(left, MAX_SHARED_BYTES);
                long size = IOUtils.copyLarge(zip.getInputStream(entry), OutputStream.nullOutputStream(), 0, most + 1);
                if (size > most) {
                    throw new BadInputException(file + ": it unpacks to more than "
                            + (size > left ? limit.unpackedBytes : MAX_SHARED_BYTES) / 1_000_000
                            + " MB; save the table alone, as CSV");
                }
                left -= size;
                if (entry.getName().endsWith("workbook.xml")
                        && DATE_SYSTEM_1904
                                .matcher(IOUtils.toString(zip.getInputStream(entry), UTF_8))
                                .find()) {
                    found = Sheet.Kind.WORKBOOK_1904;
                }
            }
        }
        return found;
    }

    private List<Integer> visibleWorksheets() {
        return reading(() -> {
            try (ReadableWorkbook workbook = open()) {
                return workbook.getSheets()
                        .filter(each -> each.getVisibility() == SheetVisibility.VISIBLE)
                        .map(each -> each.getIndex())
                        .toList();
            }
        });
    }

    private void scan(int index, SizeLimit limit, Predicate<Row> visitor) {
        WorkbookCells cells = new WorkbookCells(kind);
        try (ReadableWorkbook workbook = reading(this::open);
                var stream =
                        reading(() -> workbook.getSheet(index).orElseThrow().openStream())) {
            var rows = stream.iterator();
            boolean wanted = true;
            while (wanted && reading(rows::hasNext)) {
                Row row = reading(() -> cells.row(rows.next()));
                if (row.hasContent()) {
                    limit.requireRow(file, row.line());
                }
                wanted = visitor.test(row);
            }
        } catch (IOException e) {
            throw damaged();
        }
    }

    private ReadableWorkbook open() throws IOException {
        return new ReadableWorkbook(new ByteArrayInputStream(bytes), WITH_FORMATS);
    }

    /** The library reports damage with whatever exception it happens to meet. */
    private <T> T reading(IOSupplier<T> step) {
        try {
            return step.get();
        } catch (BadInputException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw damaged();
        }
    }

    private BadInputException damaged() {
        return new BadInputException(file + ": it is not a readable xlsx workbook; save it again as xlsx or CSV");
    }
}
