package hpcbudget.tests.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.BudgetedLab;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What an ordinary user, and Open OnDemand on their behalf, can read on a login node. */
@Tag("slow")
class PublishedBalancesTest {
    @TempDir
    private Path folder;

    @AutoClose
    private final SlurmLab slurm = new SlurmLab("""
   NodeName=n1 Port=@P10@ Sockets=1 CoresPerSocket=64 ThreadsPerCore=1 RealMemory=65536
   PartitionName=main Nodes=n1 Default=YES DefaultTime=60
   """, BudgetedLab.SAFE);

    @Test
    void aSiteChoosesWhoReadsWhichBalances() {
        slurm.addAccounts("geo,cores");
        slurm.run("sacctmgr -i add account bio && sacctmgr -i add user daemon,gone account=geo,bio");
        publish("{onDemand: usd}")
                .run("cap geo news --usd 120.75 --reason fairness")
                .output();

        assertThat(onDemand("ondemand.json"))
                .containsExactlyInAnyOrder(
                        "USD news geo 120",
                        "USD daemon geo 5000",
                        "USD gone geo 5000",
                        "USD daemon bio 700",
                        "USD gone bio 700");
        assertThat(asUser("./mybalance bio").output()).contains("$700.00");

        publish("{ownGroupsOnly: true, onDemand: units}")
                .run("cap geo daemon --usd 33 --reason fairness")
                .output();

        assertThat(asUser("./mybalance").output()).contains("$5,000.00", "$120.75");
        assertThat(asUser("./mybalance bio").output()).contains("not one of your accounts");
        assertThat(asUser("cat * .new users/* users/{news,daemon,gone}.{balances,json}")
                        .out())
                .contains("$120.75")
                .doesNotContain("$700.00", "$33.00");
        assertThat(onDemand("users/news.json")).singleElement().asString().matches("SU news cores [1-9]\\d*");
        assertThat(slurm.run(slurm.folder().resolve("hpcbudget/mybalance") + " bio"))
                .contains("$700.00");

        publish("{}");

        assertThat(asUser("./mybalance bio").output()).contains("$700.00");
        assertThat(asUser("ls").output()).doesNotContain("users", "ondemand");
    }

    private CliSandbox publish(String rules) {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        String days = today + "," + today.plusYears(1);
        CliSandbox site = new CliSandbox(folder, slurm.environment())
                .write("hpcbudget.yaml", """
     mode: enforce
     cluster: {transport: local, cpusPerCore: 1}
     budgets: budgets.csv
     funds: funds.csv
     corePrice: {usdPerWeek: 16.8}
     costs: {file: costs.csv}
     allocations: [{group: cores, cores: 64, start: %s, end: %s}]
     loginNodes: %s
     """.formatted(today, today.plusYears(1), rules))
                .write("budgets.csv", "group,weeklyBudget\ngeo,\nbio,\n")
                .write(
                        "funds.csv",
                        "fund,group,amount,start,end\nnsf,geo,5000," + days + "\nnih,bio,700," + days + "\n")
                .write("costs.csv", "date,group,cost\n" + today.minusDays(1) + ",geo,0\n");
        site.run("run").output();
        return site;
    }

    private List<String> onDemand(String file) {
        JsonNode json = JsonHttp.parse(asUser("cat " + file).output());
        assertThat(json.get("version").asInt()).isEqualTo(1);
        assertThat(Instant.ofEpochSecond(json.get("timestamp").asLong()))
                .isBetween(Instant.now().minusSeconds(600), Instant.now());
        return JsonHttp.each(json.get("balances"))
                .map(row -> String.join(
                        " ",
                        json.at("/config/unit").asText(),
                        row.get("user").asText(),
                        row.get("project").asText(),
                        row.get("value").toString()))
                .toList();
    }

    private Shell.Result asUser(String command) {
        return slurm.asUser("cd " + slurm.folder().resolve("hpcbudget") + " && " + command);
    }
}
