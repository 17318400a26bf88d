package hpcbudget.formats.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.Money;
import hpcbudget.formats.input.InputFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookTest {
    private static final Column<String> NAME = Column.text("name").required();
    private static final Column<Money> AMOUNT = Column.budget("amount");
    private static final Column<Instant> START = Column.time("start");

    @ParameterizedTest
    @ValueSource(strings = {"1", "true"})
    void datesInThe1904SystemAreNotFourYearsOff(String yes) throws IOException {
        byte[] workbook = workbook(sheet -> {
            row(sheet, 1, "a", 1);
            row(sheet, 2, "b", 5);
            sheet.value(1, 2, 44_258.5);
            sheet.style(1, 2).format("yyyy-mm-dd hh:mm").set();
            sheet.value(2, 2, 44_258);
        });

        assertThat(read(edited(workbook, "date1904=\"false\"", "date1904=\"" + yes + "\""), START))
                .containsExactly(Instant.parse("2025-03-04T12:00:00Z"), Instant.parse("2025-03-04T00:00:00Z"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#,##0.00\\ [$€-407]",
                "[$£-809]#,##0",
                "#,##0 [$EUR]",
                "#,##0 \\k\\r",
                "\"CHF\" #,##0",
                "_-€* #,##0_-",
                "[$$-1009]#,##0.00",
                "[$$-C09]#,##0.00",
                "[$$-en-CA]#,##0",
                "[$R-1C09] #,##0",
                "#,##0 \"Ft\"",
                "\"$\"0.0\"M\"",
                "0\"k\"",
                "0%",
                "d-mmm-yy"
            })
    void aCellFormattedAsAnythingButDollarsIsRefused(String format) {
        assertThatThrownBy(() -> read(formatted(format), AMOUNT))
                .hasMessageContaining("line 2")
                .hasMessageContaining("US dollars");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "General",
                "[$$-409]#,##0.00",
                "[$USD] #,##0",
                "_($* #,##0.00_);[Red]_($* (#,##0.00)",
                "#,##0.00\\ _€",
                "0.00E+00",
                "[$$-en-US]#,##0",
                "[$$-540A]#,##0",
                "[$-1009]#,##0",
                "\"$\"0.0,,\"M\"",
                "$0\" per week\"",
                "[>=1000]0,\"k\";0",
                "$#,##0,\\k"
            })
    void aCellFormattedAsDollarsGivesItsValue(String format) throws IOException {
        assertThat(read(formatted(format), AMOUNT)).containsExactly(Money.of("45000"));
    }

    @Test
    void aRowThatAddsUpTheOthersByFormulaIsATotalUnderAnyName() throws IOException {
        byte[] workbook = workbook(sheet -> {
            row(sheet, 1, "a", 1);
            row(sheet, 2, "b", 2);
            row(sheet, 3, "Institute", 3333);
        });

        assertThat(read(edited(workbook, "<v>3333</v>", "<f>SUM(B2:B3)</f><v>3</v>"), NAME))
                .containsExactly("a", "b");
    }

    @Test
    void aFormulaThatWasNeverComputedIsNamed() throws IOException {
        byte[] workbook = workbook(sheet -> {
            sheet.value(1, 0, "a");
            sheet.formula(1, 1, "52*100");
        });

        assertThatThrownBy(() -> read(workbook, AMOUNT))
                .hasMessageContaining("line 2: \"=52*100\" is a formula that has no saved value");
    }

    @Test
    void aCodeKeepsTheZerosThatItIsShownWith() throws IOException {
        byte[] workbook = workbook(sheet -> {
            sheet.value(1, 0, 123);
            sheet.style(1, 0).format("00000").set();
        });

        assertThat(read(workbook, NAME)).containsExactly("00123");
    }

    private static byte[] formatted(String format) throws IOException {
        return workbook(sheet -> {
            row(sheet, 1, "a", 45_000);
            sheet.style(1, 1).format(format).set();
        });
    }

    private static void row(Worksheet sheet, int row, String name, int amount) {
        sheet.value(row, 0, name);
        sheet.value(row, 1, amount);
    }

    private static byte[] workbook(Consumer<Worksheet> rows) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (var workbook = new org.dhatim.fastexcel.Workbook(bytes, "test", "1.0")) {
            Worksheet sheet = workbook.newWorksheet("Table");
            sheet.value(0, 0, "name");
            sheet.value(0, 1, "amount");
            sheet.value(0, 2, "start");
            rows.accept(sheet);
        }
        return bytes.toByteArray();
    }

    /** For what the library that writes workbooks cannot write. */
    private static byte[] edited(byte[] workbook, String xml, String replacement) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipFile zip = ZipFile.builder().setByteArray(workbook).get();
                ZipOutputStream out = new ZipOutputStream(bytes)) {
            for (var entry : Collections.list(zip.getEntries())) {
                out.putNextEntry(new ZipEntry(entry.getName()));
                out.write(new String(zip.getInputStream(entry).readAllBytes(), UTF_8)
                        .replace(xml, replacement)
                        .getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    private static <T> List<T> read(byte[] workbook, Column<T> column) {
        return TableLayout.of(SizeLimit.LIST, NAME, AMOUNT, START)
                .read(new InputFile("table.xlsx", workbook))
                .map(row -> row.get(column))
                .rows();
    }
}
