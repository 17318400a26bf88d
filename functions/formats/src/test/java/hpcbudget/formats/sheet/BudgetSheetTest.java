package hpcbudget.formats.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.Mode;
import hpcbudget.core.group.PolicyType;
import hpcbudget.formats.input.InputFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class BudgetSheetTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "geo,1000\nbio,2000.5\n",
                "# budgets, in \"dollars\ngeo 1000\n\nbio   2000.50",
                "geo\t$1,000\r\nbio\t2,000.50 USD\r\n",
                "\uFEFFBudgets 2025;\r\n;\r\nGroup;Weekly Budget\r\ngeo;1.000\r\nbio;2 000,50\r\n;\r\n",
                "Project,Weekly budget ($)\ngeo,1000\nbio,2000.5\n",
                "Our weekly budgets\ngeo 1000\nbio 2000.5\n",
                "Project,PI,Weekly budget\ngeo,Lee,1000\nbio,Kim,2000.5\n",
                "PI,Research group,Budget per week\nLee,geo,1000\nKim,bio,2000.5\n",
                "Nr.;Arbeitsgruppe;Leitung;Weekly budget\n1;geo;Lee;1.000,-\n2;bio;Kim;2.000,50\n;Summe;;3.000,50\n",
                "#,Account,PI,Weekly budget FY25\n1,geo,Lee,1000\n2,bio,Kim,2000.5\n",
                "Group,Code,Model,Rate,Amount,Percent,Note,Weekly budget\ngeo,A100,x,1,2,3,y,1000\nbio,A200,x,1,2,3,y,2000.5\n",
                "Group,Owner,Email,Weekly budget\ngeo,Ann Lee,lee@example.org,1000\nbio,Bo Kim,kim@example.org,2000.5\n",
                "Group,Weekly budget\ngeo,1000\nbio,2000.5\nTotal,3000.5\n,\nApproved by finance on 3 March,\nUpdated:,2025-03-03\n",
                "Group;\"Weekly\nbudget\"\ngeo;1000\nbio;2000,5\n",
                "Group,Weekly budget\n,(USD)\ngeo,1000\nbio,2000.5\n",
                "| Group | Weekly budget |\n|---|--:|\n| geo | 1000 |\n| bio | 2000.5 |\n",
                "\"\",\"group\",\"weeklyBudget\",\"account\",\"until\"\n\"1\",\"geo\",1000,NA,NA\n\"2\",\"bio\",2000.5,NA,NA\n",
                ",geo,1000\n,bio,2000.5\n",
                "group,weeklyBudget,annualBudget\ngeo,1000,-\nbio,2000.5,\n",
                "Weekly budgets, as agreed\n\ngeo,1000\nbio,2000.5\n",
                "sep=;\ngeo;1000\nbio;2000,5\n",
                "Weekly budgets\ngeo, \"1,000\" ,,\nbio, 2000.5\n",
                "Notes,Weekly budget (USD),Name\n\"two\nlines\",1000,geo\n,2000.5,bio\n,3000.5,Total\n"
            })
    void theSameBudgetsAreReadHoweverTheyWereSaved(String text) {
        assertThat(budgets(text.getBytes(UTF_8))).containsExactly("geo $1,000.00", "bio $2,000.50");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void accentsSurviveEveryEncoding(String charset) {
        assertThat(budgets("group,account,weeklyBudget\nGéo,geo,5\n".getBytes(Charset.forName(charset))))
                .containsExactly("Géo $5.00");
    }

    @Test
    void anAnnualBudgetStaysAnnualWhateverTheGroupsAreCalled() {
        assertThat(read("Business unit,Annual budget\ngeo,36500\n".getBytes(UTF_8))
                        .rows())
                .singleElement()
                .satisfies(row -> assertThat(row.group().budget().perWeek()).isEqualTo(Money.of("700")));
    }

    @Test
    void aWorkbookGivesItsNumbersAndDates() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "test", "1.0")) {
            workbook.newWorksheet("Cover").value(0, 0, "Draft");
            Worksheet sheet = workbook.newWorksheet("Budgets");
            sheet.value(0, 0, "Budgets");
            List.of("Group", "Weekly budget", "From")
                    .forEach(heading -> sheet.value(2, "GWF".indexOf(heading.charAt(0)) + 1, heading));
            sheet.value(3, 1, "geo");
            sheet.value(3, 2, 1.125);
            sheet.value(3, 3, LocalDate.of(2025, 4, 1));
        }

        assertThat(read(bytes.toByteArray()).rows()).singleElement().satisfies(row -> {
            assertThat(row.group().budget().amount()).isEqualTo(Money.of("1.125"));
            assertThat(row.from()).isEqualTo("2025-04-01");
        });
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of("geo,1000\nbio,2,000\n", "line 2: \"2,000\" could be one number or two columns"),
                Arguments.of("geo;1.000\n", "line 1: \"1.000\" could be thousands or a fraction; write 1000"),
                Arguments.of("geo\nbio,5\n", "line 1: \"geo\" has no budget"),
                Arguments.of("geo,not set\nbio,5\n", "line 1: \"not set\" is not an amount"),
                Arguments.of("Project,Monthly budget\ngeo,5\n", "line 1: no column says what period"),
                Arguments.of("Annual budgets\n\ngeo,52000\n", "line 1: budgets with no header are weekly"),
                Arguments.of(
                        "Group,Annual budget ($M)\ngeo,1.2\n",
                        "line 1: the column \"Annual budget ($M)\" is not in plain US dollars"),
                Arguments.of(
                        "Lab,Team,PI,Weekly budget\ngeo,a,Lee,5\n",
                        "two columns could give the group, \"Lab\" and \"Team\""),
                Arguments.of("group,weeklyBudget\ngeo,5\nbio\n", "line 3: \"bio\" has no budget"),
                Arguments.of("group,weeklyBudget\ngeo,5\n\nbio,\n", "line 4: \"bio\" has no budget"),
                Arguments.of("group,weeklyBudget\ngeo,5\nbio 2000\n", "line 3: \"bio 2000\" has no budget"),
                Arguments.of(
                        "group,weeklyBudget,account\ngeo,5,\n\nEarth Science,,earth\n",
                        "line 4: \"Earth Science\" has no budget"),
                Arguments.of("group,weeklyBudget\ngeo,5\n#REF!,7\n", "line 3: \"#ref!\" cannot be a Slurm account"),
                Arguments.of(
                        "group,weeklyBudget,notes\ngeo,1,200,agreed\n",
                        "line 2: \"1,200\" could be one number or two columns"),
                Arguments.of(
                        "group,weeklyBudget,notes\ngeo,2,000\n",
                        "line 2: \"2,000\" could be one number or two columns"),
                Arguments.of("group,weeklyBudget,maxCores\ngeo,5,2.5\n", "line 2: \"2.5\" is not a whole number"),
                Arguments.of("group,weeklyBudget,mdoe\ngeo,5,enforce\n", "did you mean mode?"),
                Arguments.of("group,weeklyBudget,form\ngeo,5,2025-03-01\n", "did you mean from?"),
                Arguments.of(
                        "group,weeklyBudget,annualBudget\ngeo,5,260\n",
                        "line 2: there is both a weekly and an annual budget"),
                Arguments.of(
                        "group,Weekly budget (EUR)\ngeo,5\n",
                        "line 1: the column \"Weekly budget (EUR)\" is not in plain US dollars"),
                Arguments.of(
                        "group,Weekly budget ($k)\ngeo,5\n",
                        "line 1: the column \"Weekly budget ($k)\" is not in plain US dollars"),
                Arguments.of("weeklyBudget,owner\n5,a@b.org\n", "line 1: no column gives the group"),
                Arguments.of("geo,-5\n", "line 1: a budget cannot be negative"),
                Arguments.of("geo,€500\n", "line 1: \"€500\" is not in US dollars"),
                Arguments.of("Geo,1\n\ngeo,2\n", "line 3: geo is already on line 1"),
                Arguments.of("root,1\n", "line 1: the Slurm account root"),
                Arguments.of("group,weeklyBudget,account\na,1,x\nb,1,x\n", "line 3: account x belongs to a on line 2"),
                Arguments.of(
                        "group,weeklyBudget,ownr\na,1,\n",
                        "line 1: the column \"ownr\" is not known; did you mean owner?"),
                Arguments.of("group,budget\na,1\n", "line 1: no column says what period"),
                Arguments.of(
                        "group,weeklyBudget,from\na,1,01/02/2025\n",
                        "line 2: \"01/02/2025\" could have the day or the month first"),
                Arguments.of(
                        "group,weeklyBudget,owner\na,1,\"a@b.org\nBcc: c\"\n",
                        "line 2: \"Bcc:\" is not a mail address"),
                Arguments.of("geo,1\n\"bio,2\n", "line 2: a quotation mark is not closed"),
                Arguments.of("\n", "it lists no group"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeIsRefusedWithItsPlaceAndCause(String text, String message) {
        assertThatThrownBy(() -> read(text.getBytes(UTF_8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("budgets.csv")
                .hasMessageContaining(message);
    }

    @Test
    void theRowThatStartedLastIsInForceAndAfterItsLastRowAGroupHasNothing() {
        List<BudgetRow> rows = read("group,weeklyBudget,from,until\ngeo,10,,2025-12-31\ngeo,20,2025-03-01,2025-03-31\n"
                        .getBytes(UTF_8))
                .rows();

        assertThat(Stream.of("2025-02-28", "2025-03-31", "2025-04-01", "2026-01-01")
                        .map(day -> GroupDirectory.on(LocalDate.parse(day), rows)
                                .named("GEO")
                                .orElseThrow()
                                .budget()
                                .amount()
                                .toString()))
                .containsExactly("$10.00", "$20.00", "$10.00", "$0.00");
    }

    @Test
    void whatIsHugeOrUnpacksToAHugeSizeIsRefused() throws IOException {
        ByteArrayOutputStream bomb = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bomb)) {
            zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
            zip.write(new byte[30_000_000]);
        }

        assertThatThrownBy(() -> read(bomb.toByteArray())).hasMessageContaining("unpacks to more than 20 MB");
        assertThatThrownBy(() -> read(("geo,1\n" + "\n".repeat(500_000) + "bio,1").getBytes(UTF_8)))
                .hasMessageContaining("more than 500,000 rows");
        assertThatThrownBy(() -> read(("geo,1\nbio,1" + ",".repeat(300_000)).getBytes(UTF_8)))
                .hasMessageContaining("line 2: the row has more than 200,000 characters");
        assertThatThrownBy(() -> read(new byte[InputFile.MAX_BYTES + 1])).hasMessageContaining("larger than 10 MB");
    }

    private static BudgetSheet read(byte[] bytes) {
        return BudgetSheet.read(new InputFile("budgets.csv", bytes), Mode.OBSERVE, PolicyType.CORE_LIMIT, Set.of());
    }

    private static List<String> budgets(byte[] bytes) {
        return read(bytes).rows().stream()
                .map(row -> row.group().name() + " " + row.group().budget().amount())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Total",
                "TOTAL:",
                "Grand total",
                "Subtotal",
                "Sum",
                "Summe",
                "Gesamt",
                "All",
                "All groups",
                "Overall",
                "Total (USD)",
                "Faculty total",
                "Whole institute",
                ""
            })
    void aRowOfTotalsIsNoGroupWhateverItIsCalled(String name) {
        BudgetSheet sheet = read("group,weeklyBudget\ngeo,1200\nbio,2000\n" + name + ",3200\n");

        assertThat(names(sheet)).containsExactly("geo", "bio");
        assertThat(sheet.warnings()).isEmpty();
    }

    @Test
    void subtotalsAndATotalOnTopArePassedOver() {
        BudgetSheet sheet = read("group,weeklyBudget\nTotal,15\na,1\nb,2\nScience total,3\nc,4\nd,8\nArts total,12\n");

        assertThat(names(sheet)).containsExactly("a", "b", "c", "d");
        assertThat(sheet.warnings()).isEmpty();
    }

    @Test
    void aLastGroupThatEqualsTheSumKeepsItsLimitAndIsNamed() {
        BudgetSheet sheet = read("geo,1000\nbio,1000\nchem,2000\n");

        assertThat(names(sheet)).containsExactly("geo", "bio", "chem");
        assertThat(sheet.warnings()).singleElement().asString().contains("line 3: this looks like a row of totals");
    }

    @Test
    void aTotalThatDoesNotAddUpIsNamed() {
        assertThat(read("geo,1000\nbio,1000\nTotal,2500\n").warnings())
                .singleElement()
                .asString()
                .contains("line 3", "not the sum");
    }

    @Test
    void groupsThatOnlySoundLikeTotalsAreGroups() {
        assertThat(names(read("group,weeklyBudget,account\nsumma,5,\ntotal-synthesis,7,\nTotal,9,tot\ngeo,1,\n")))
                .containsExactly("summa", "total-synthesis", "Total", "geo");
        assertThat(names(read("total,500\n"))).containsExactly("total");
    }

    @Test
    void aDepartmentMayHaveTheSumOfItsGroupsBudgets() {
        BudgetSheet sheet = read("group,weeklyBudget,parent\ngeo,1,all\nbio,2,all\nall,3,\n");

        assertThat(names(sheet)).containsExactly("geo", "bio", "all");
        assertThat(sheet.warnings()).isEmpty();
    }

    @Test
    void aHeadingInsideTheTableIsNamed() {
        assertThat(read("group,weeklyBudget\ngeo,1\nLife sciences,\nbio,2\n").warnings())
                .containsExactly("budgets.csv: these lines are passed over as notes: 3");
    }

    @Test
    void theAccountantsDashIsZero() {
        assertThat(budgets("Group,Weekly budget\r\ngeo,\" $1,200.00 \"\r\nbio, $-   \r\n".getBytes(UTF_8)))
                .containsExactly("geo $1,200.00", "bio $0.00");
    }

    @Test
    void aDateInAnotherColumnSettlesDayAndMonth() {
        assertThat(read("Group,Weekly budget,From,Until\ngeo,1200,1/2/2025,12/31/2025\n")
                        .rows()
                        .get(0)
                        .from())
                .isEqualTo("2025-01-02");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2000", "2000.0", "\"2,000\"", "2 000", "2E+03"})
    void aCountIsReadAsASpreadsheetWritesIt(String cores) {
        assertThat(read("group,weeklyBudget,maxCores\ngeo,1200," + cores + "\nbio,2000,\n")
                        .rows())
                .extracting(BudgetRow::maxCores)
                .containsExactly(new Cores(2000), null);
    }

    private static BudgetSheet read(String text) {
        return read(text.getBytes(UTF_8));
    }

    private static List<String> names(BudgetSheet sheet) {
        return sheet.rows().stream().map(row -> row.group().name().toString()).toList();
    }

    @Test
    void anAccentThatWasSavedApartJoinsItsLetter() {
        assertThat(names(read("group,account,weeklyBudget\nGe\u0301o,geo,5\n"))).containsExactly("Géo");
    }
}
