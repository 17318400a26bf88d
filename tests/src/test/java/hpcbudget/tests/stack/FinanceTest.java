package hpcbudget.tests.stack;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.core.app.repository.OrderRepository;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.Emulator;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.SynthesizedStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Closing months in a stack, and moving its store. */
class FinanceTest {
    private static final String YAML =
            "budgets: budgets.csv\ncorePrice: {usdPerWeek: 10}\ncosts: {costExplorer: {tag: BusinessUnit, earlierClusters: old}}\n";

    @AutoClose
    private final DeployedStack stack = new DeployedStack(SynthesizedStack.withoutSlurm());

    @TempDir
    private Path folder;

    @Test
    void aMonthReconcilesClosesOnlyWhenFinalAndIsRestatedInTheNext() {
        stack.configure(YAML, "group,weeklyBudget,costCentre\ngeo,100,CC1\n");
        stack.costs.bill("2025-03-04", "60.004", "BusinessUnit", "geo");
        stack.costs.bill("2025-03-05", "40", "BusinessUnit", "geo", ParallelCluster.CLUSTER_TAG, "old");
        stack.costs.bill("2025-03-04", "7.004");
        stack.costs.bill("2025-03-04", "30", "SERVICE", "Amazon FSx");
        stack.costs.bill("2025-03-04", "-20", "RECORD_TYPE", "Credit");
        stack.costs.bill("2025-03-04", "9", "RECORD_TYPE", "Tax");
        assertThat(stack.commandLine("Administrator", "chargeback --month 2025-03 --close")
                        .err())
                .contains("still an estimate");

        stack.costs.finalise();
        JsonNode march = stack.commandLine("Administrator", "chargeback --month 2025-03 --close --json")
                .json();
        stack.costs.bill("2025-03-06", "5", "BusinessUnit", "geo");

        assertThat(lines(march))
                .containsExactly(
                        "2025-03 group CC1 100",
                        "2025-03 unattributed  7",
                        "2025-03 other-services  30",
                        "2025-03 credits  -20",
                        "2025-03 tax  9",
                        "2025-03 rounding  0.01");
        assertThat(march.get("accountTotal").decimalValue()).isEqualByComparingTo("126.01");
        assertThat(stack.commandLine("Reader", "chargeback --month 2025-03 --json")
                        .json())
                .isEqualTo(march);
        assertThat(lines(stack.commandLine("Administrator", "chargeback --month 2025-04 --close --json")
                        .json()))
                .containsExactly("2025-03 group CC1 5");
        assertThat(lines(stack.commandLine("Administrator", "chargeback --month 2025-05 --json")
                        .json()))
                .isEmpty();
    }

    @Test
    void aGroupsMonthIsSharedAmongItsUsersInCsvAndXlsx() throws IOException {
        site().run("chargeback --month 2025-03 --out m.csv").output();
        new CliSandbox(folder).run("chargeback --month 2025-03 --out m.xlsx").output();

        assertThat(folder.resolve("m.csv"))
                .content()
                .contains("2025-03,group,'=CC1,geo,kim,66.67,the amounts in the cost file", "geo,lee,33.33");
        try (var workbook = new org.dhatim.fastexcel.reader.ReadableWorkbook(
                folder.resolve("m.xlsx").toFile())) {
            assertThat(workbook.getFirstSheet().read().get(2))
                    .map(cell -> cell.getType() + " " + cell.getText())
                    .contains("STRING =CC1", "NUMBER 66.67");
        }
    }

    @Test
    void aStoreMovesFromSqliteToDynamoDbAndBackWhole() throws IOException {
        CliSandbox site = site();
        site.run("export " + stack.folder().resolve("out.gz")).output();
        stack.commandLine("Administrator", "restore out.gz").output();
        assertThat(stack.commandLine("Administrator", "restore out.gz").err()).contains("already holds records");
        stack.commandLine("Administrator", "export back.gz").output();

        assertThat(stack.folder().resolve("back.gz"))
                .hasSameBinaryContentAs(stack.folder().resolve("out.gz"));
        Emulator.shared()
                .clients()
                .dynamoDb()
                .restoreTableToPointInTime(request -> request.sourceTableName(stack.tableName())
                        .targetTableName(stack.tableName() + "-earlier")
                        .useLatestRestorableTime(true));
        try (StoreSession session =
                new JsonStore(stack.table(), stack.bucket(), InstantSource.system()).lease(Duration.ofMinutes(1))) {
            new OrderRepository(session)
                    .add(new AdminOrder(
                            AdminOrder.Kind.FREEZE,
                            new GroupName("geo"),
                            new AccountName("geo"),
                            Money.ZERO,
                            null,
                            Instant.EPOCH,
                            "admin",
                            "later"));
        }
        JsonNode unconfigured = stack.commandLine("Reader", "usage --to 2025-03-31 --by job --json")
                .json();
        assertThat(unconfigured.findValues("serviceUnits"))
                .isNotEmpty()
                .isEqualTo(site.json("usage --to 2025-03-31 --by job").findValues("serviceUnits"));
        assertThat(unconfigured.findValues("usd"))
                .as("dollars, before the stack has a configuration")
                .allMatch(JsonNode::isNull);
        stack.configure(YAML, "group,weeklyBudget\ngeo,100\n");
        stack.commandLine(DeployedStack.ACCOUNT_OWNER, "export earlier.gz --table " + stack.tableName() + "-earlier")
                .output();
        assertThat(stack.folder().resolve("earlier.gz"))
                .hasSameBinaryContentAs(stack.folder().resolve("out.gz"));
        site.write("new.yaml", "store: {sqlite: new.db, folder: new}\n");
        byte[] whole = Files.readAllBytes(stack.folder().resolve("back.gz"));
        Files.write(folder.resolve("cut.gz"), Arrays.copyOf(whole, whole.length - 9));
        assertThat(site.run("restore cut.gz --config new.yaml").err()).contains("is cut off or damaged");
        site.run("restore " + stack.folder().resolve("back.gz") + " --config new.yaml")
                .output();
        assertThat(site.json("status --config new.yaml")).isEqualTo(site.json("status"));
    }

    @Test
    void theBridgeGoesFromTheCodesThroughSupportAndAmortizationToTheInvoice() {
        stack.configure(YAML, "group,weeklyBudget,costCentre\ngeo,100,CC1\n");
        stack.costs.bill("2025-03-04", "60", "BusinessUnit", "geo");
        stack.costs.bill("2025-03-05", "30", "SERVICE", "Amazon FSx", "LINKED_ACCOUNT", "999900001111");
        stack.costs.bill("2025-03-01", "100", "RECORD_TYPE", "Support", "SERVICE", "AWS Support (Business)");
        stack.costs.bill("2025-03-01", "-20", "RECORD_TYPE", "Credit");
        stack.costs.bill("2025-03-01", "9", "RECORD_TYPE", "Tax");

        JsonNode march = stack.commandLine("Administrator", "chargeback --month 2025-03 --invoice 270 --json")
                .json();

        assertThat(JsonHttp.each(march.get("bridge"))
                        .map(step -> step.get("name").asText() + " "
                                + step.get("usd").asInt()))
                .containsExactly(
                        "charged 60",
                        "other-services 30",
                        "support 100",
                        "credits -20",
                        "tax 9",
                        "account-total 179",
                        "amortization 90",
                        "expected-invoice 269",
                        "unexplained 1",
                        "invoice 270");
        assertThat(JsonHttp.texts(march.get("awsAccounts"))).hasSize(2).contains("999900001111");
    }

    private CliSandbox site() {
        CliSandbox site = new CliSandbox(folder)
                .write(
                        "hpcbudget.yaml",
                        "budgets: b.csv\ncorePrice: {usdPerWeek: 10}\ncosts: {file: c.csv}\nusage: {file: j.txt}\n")
                .write("b.csv", "group,weeklyBudget,costCentre\ngeo,100,=CC1\n")
                .write("c.csv", "date,group,cost\n2025-03-04,geo,100\n")
                .write(
                        "j.txt",
                        "JobID|Account|User|NCPUS|Start|Elapsed\n1|geo|lee|1|2025-03-04T00:00:00|01:00:00\n2|geo|kim|2|2025-03-04T00:00:00|01:00:00\n");
        site.run("run --at 2025-03-10").output();
        return site;
    }

    private static List<String> lines(JsonNode month) {
        return JsonHttp.each(month.get("lines"))
                .map(line -> line.get("month").asText() + " " + line.get("kind").asText() + " "
                        + line.get("costCentre").asText() + " "
                        + line.get("usd").decimalValue().toPlainString())
                .toList();
    }

    @Test
    void aChangedBudgetIsOnRecordUnderWhoeverPushedIt() {
        stack.configure(YAML, "group,weeklyBudget\ngeo,700\n");
        stack.run("2025-03-10T01:00:00Z");
        new CliSandbox(stack.folder())
                .write("hpcbudget.yaml", YAML)
                .write("budgets.csv", "group,weeklyBudget\ngeo,900\n");
        stack.commandLine("Administrator", "config push").output();
        stack.run("2025-03-11T09:00:00Z");
        stack.run("2025-03-11T10:00:00Z");

        JsonNode changes = stack.commandLine("Reader", "audit --from 2025-03-11 --json")
                .json()
                .get("changes");

        assertThat(JsonHttp.each(changes).map(change -> change.get("what").asText()))
                .containsExactly(
                        "change budget of geo: amount from $700.00 a week to $900.00 a week", "push the configuration");
        assertThat(changes).allSatisfy(change -> {
            assertThat(change.get("by").asText()).startsWith("arn:aws:");
            assertThat(change.get("at").asText()).isEqualTo("2025-03-11T09:00:00Z");
        });
    }
}
