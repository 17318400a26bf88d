package hpcbudget.tests.input;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Collections;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

final class Workbooks {
    private Workbooks() {}

    /** A budget sheet as xlsx, with something done to the XML of its worksheet. */
    static byte[] withSheet(UnaryOperator<byte[]> change) throws IOException {
        ByteArrayOutputStream good = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(good, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Budgets");
            sheet.value(0, 0, "group");
            sheet.value(0, 1, "weeklyBudget");
            sheet.value(0, 2, "from");
            sheet.value(1, 0, "geo");
            sheet.value(1, 1, 1000.5);
            sheet.value(1, 2, LocalDate.of(2025, 1, 1));
        }
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        try (var zip = org.apache.commons.compress.archivers.zip.ZipFile.builder()
                        .setByteArray(good.toByteArray())
                        .get();
                ZipOutputStream out = new ZipOutputStream(changed)) {
            for (var entry : Collections.list(zip.getEntries())) {
                byte[] content = zip.getInputStream(entry).readAllBytes();
                out.putNextEntry(new ZipEntry(entry.getName()));
                out.write(entry.getName().endsWith("sheet1.xml") ? change.apply(content) : content);
            }
        }
        return changed.toByteArray();
    }
}
