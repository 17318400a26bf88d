package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A site with several clusters, each read from a dump. */
class ClustersTest {
    private static final String HEADER =
            "JobIDRaw|Account|User|State|Submit|Start|End|ElapsedRaw|AllocTRES|Partition|NodeList\n";
    private static final String CPU = "{name: cpu, usage: {file: cpu.txt}}";
    private static final String GPU = "{name: gpu, usage: {file: gpu.txt}}";
    private static final String ALLOCATION =
            "allocations: [{group: geo, cores: 10, start: 2025-01-01, end: 2025-12-31, owner: geo@example.org}]\n";
    private static final String PACED = """
            budgets: budgets.csv
            policy: paced
            paced: {start: 2025-01-01, end: 2025-12-31}
            corePrice: {usdPerWeek: 168}
            """;

    @TempDir
    private Path folder;

    private CliSandbox site;

    @BeforeEach
    void writeDumps() {
        site = new CliSandbox(folder)
                .write("cpu.txt", HEADER + job(1, "ana", 2, 10))
                .write("gpu.txt", HEADER + job(1, "bob", 2, 4) + job(7, "bob", 3, 1))
                .write("budgets.csv", "group,weeklyBudget\ngeo,700\n")
                .write("costs.csv", "date,group,cost\n2025-01-02,,50\n2025-01-31,,0\n");
        configure(ALLOCATION, CPU, GPU);
    }

    @Test
    void aNumberThatTwoClustersHaveNeedsTheClusterAndOneThatIsUniqueDoesNot() {
        assertThat(usage("2025-01-05")).isEqualTo(150);

        for (String command : List.of("refund 1 --reason outage", "cost 1")) {
            Shell.Result refusal = site.run(command + " --at 2025-01-05");
            assertThat(refusal.status()).isEqualTo(2);
            assertThat(refusal.err()).contains("cpu, gpu", "--cluster");
        }
        assertThat(refund("7")).isEqualTo(10);
        assertThat(refund("1 --cluster gpu")).isEqualTo(40);
        assertThat(refund("1 --cluster cpu")).isEqualTo(100);
        assertThat(site.run("status --cluster gup").err()).contains("no cluster \"gup\"", "cpu, gpu");
    }

    @Test
    void theFirstClusterInheritsTheRecordAndKeepsItWhereverItIsListed() {
        site.write("hpcbudget.yaml", ALLOCATION + "usage: {file: cpu.txt}\n");
        assertThat(usage("2025-01-05")).isEqualTo(100);

        configure(ALLOCATION, CPU, GPU);
        assertThat(usage("2025-01-06")).isEqualTo(150);
        configure(ALLOCATION, GPU, CPU);
        assertThat(usage("2025-01-07")).isEqualTo(150);

        site.write("hpcbudget.yaml", ALLOCATION + "usage: {file: gpu.txt}\n");
        assertThat(site.run("run --at 2025-01-08").err()).contains("must name its own under clusters");
    }

    @Test
    void aRenamedClusterIsNotChargedAgainAndARetiredOneKeepsItsHistory() {
        usage("2025-01-05");
        configure(ALLOCATION, CPU, GPU.replace("name: gpu", "name: big"));

        Shell.Result renamed = site.run("run --at 2025-01-06");
        assertThat(renamed.status()).isEqualTo(1);
        assertThat(renamed.err()).contains("big came as gpu went", "hpcbudget clusters retire gpu");

        configure(ALLOCATION, CPU);
        JsonNode retired = site.json("clusters retire gpu --reason gone --at 2025-01-07");
        assertThat(retired.get("problems")).isEmpty();
        assertThat(retired.at("/groups/0/allocation/usage").asInt()).isEqualTo(150);
        assertThat(site.json("usage --cluster gpu --at 2025-01-07")
                        .get("coreHours")
                        .asInt())
                .isEqualTo(50);
        assertThat(site.run("audit").output()).contains("retire cluster gpu", "gone");
    }

    @Test
    void eachClusterHasItsOwnRatesAndEveryViewShowsItsPart() {
        configure(
                ALLOCATION + "mail: {from: hpc@example.org, admin: admin@example.org, ownersWhileObserving: true}\n",
                CPU,
                GPU.replace(
                        "}}",
                        "}, rates: {unitsPerNodeHour: 40, nodeTypes: [{name: a100, partitions: [main], cpus: 4}]}}"));
        assertThat(usage("2025-01-06")).isEqualTo(600);

        assertThat(site.json("status").at("/groups/0/clusters").findValuesAsText("usedThisMonth"))
                .containsExactly("100", "500");
        assertThat(site.run("usage --at 2025-01-06").output())
                .contains("On cpu: 100 core-hours, 100 service units", "On gpu: 50 core-hours, 500 service units");
        assertThat(site.json("usage --by job --at 2025-01-06").get("rows").findValuesAsText("cluster"))
                .containsExactlyInAnyOrder("cpu", "gpu", "gpu");
        assertThat(site.run("explain geo").output()).contains("On gpu it has a share of", "500 units used this month");
        assertThat(site.json("quote --cluster gpu --partition main --cpus 4 --time 60")
                        .get("serviceUnits")
                        .asInt())
                .isEqualTo(40);
        assertThat(site.json("quote --cluster cpu --partition main --cpus 4 --time 60")
                        .get("serviceUnits")
                        .asInt())
                .isEqualTo(4);
        site.run("report --out report.html").output();
        assertThat(Shell.read(folder.resolve("report.html"))).contains("Cluster gpu", "500 units used this month");
        assertThat(site.mail()).anyMatch(mail -> mail.text().contains("On gpu"));
    }

    @Test
    void aClusterWithNoBillIsChargedAtItsOwnPriceAndTakesNoPartOfTheInvoice() {
        String onPremises = GPU.replace("}}", "}, kind: slurm, usdPerUnit: 0.1}");
        String billed = PACED + "costs: {file: costs.csv, split: jobs}\n";
        configure(billed, CPU, onPremises);

        JsonNode paced = site.json("run --at 2025-01-10").at("/groups/0/paced");
        assertThat(paced.get("spent").asDouble()).isEqualTo(55);
        assertThat(paced.get("unitPrice").asDouble()).isEqualTo(0.5);
        assertThat(site.json("cost 1 --cluster cpu --at 2025-01-10").get("usd").asDouble())
                .isEqualTo(50);
        assertThat(site.json("cost 1 --cluster gpu --at 2025-01-10").get("usd").asDouble())
                .isEqualTo(4);

        configure(billed, CPU, onPremises.replace("0.1", "9"));
        assertThat(site.json("run --at 2025-02-10").at("/groups/0/paced/spent").asDouble())
                .as("a new price leaves the past alone")
                .isEqualTo(55);
        JsonNode month = site.json("chargeback --month 2025-01 --at 2025-02-10");
        assertThat(month.get("accountTotal").asDouble()).isEqualTo(50);
        assertThat(month.get("lines"))
                .extracting(line ->
                        line.get("kind").asText() + " " + line.get("user").asText() + " " + line.get("usd"))
                .containsExactly("group ana 50", "on-premises bob 5");
        assertThat(site.json("refund 1 --cluster gpu --reason outage --at 2025-02-10")
                        .at("/postings/0/amount")
                        .asDouble())
                .isEqualTo(4);
        assertThat(site.json("run --at 2025-06-10").at("/groups/0/paced/spent").asDouble())
                .as("from the month's summary")
                .isEqualTo(55);
    }

    @Test
    void aMoveTakesTheJobOfOneClusterOnly() {
        site.write(
                "funds.csv",
                "fund,group,amount,start,end\nnsf,geo,900,2025-01-01,2025-06-30\nerc,geo,900,2025-01-01,2025-12-31\n");
        configure(
                PACED + "funds: funds.csv\n",
                CPU.replace("}}", "}, kind: slurm, usdPerUnit: 1}"),
                GPU.replace("}}", "}, kind: slurm, usdPerUnit: 2}"));
        site.run("run --at 2025-01-10").output();
        String move = "move --job 1 --to erc --reason mistake --at 2025-01-10";

        assertThat(site.run(move).err()).contains("cpu, gpu", "--cluster");
        site.run(move + " --cluster gpu").output();
        assertThat(site.json("status").at("/groups/0/funds"))
                .extracting(fund ->
                        fund.get("name").asText() + " " + fund.get("spent").asInt())
                .contains("nsf 120", "erc 80");
        assertThat(site.json("status").at("/groups/0/users"))
                .as("each user pays their own cluster's price")
                .extracting(user ->
                        user.get("name").asText() + " " + user.get("spent").asInt())
                .containsExactly("ana 100", "bob 100");
        assertThat(site.run("audit").output()).contains("move job 1 on gpu to erc", "set usdPerUnit of gpu to $2");
    }

    @Test
    void aSiteThatIsAllOnThePremisesNeedsNoBill() {
        configure(
                PACED,
                GPU.replace(
                        "}}",
                        "}, kind: slurm, rates: {unitsPerNodeHour: 4, nodeTypes: [{name: a, partitions: [main], cpus: 4, usdPerHour: 2}]}}"));

        assertThat(site.json("run --at 2025-01-10").at("/groups/0/paced/spent").asDouble())
                .isEqualTo(25);
        assertThat(site.json("chargeback --month 2025-01 --at 2025-02-10")
                        .get("onPremises")
                        .asDouble())
                .isEqualTo(25);
    }

    @Test
    void nodesOfTheSameNameOnTwoClustersAreMeteredApart() {
        site.write("costs.csv", "date,group,cost\n2025-01-01,geo,0\n").write("machines.csv", """
            instance,cluster,node,cpus,usdPerHour,start,end
            i-1,cpu,n1,10,1,2025-01-02T01:00:00,2025-01-02T11:00:00
            i-2,gpu,n1,4,3,2025-01-02T01:00:00,2025-01-02T11:00:00
            """);
        configure(PACED + "costs: {file: costs.csv, split: jobs}\nmachines: {file: machines.csv}\n", CPU, GPU);
        site.run("run --at 2025-01-02T12:00:00Z");

        assertThat(site.json("cost 1 --cluster cpu --at 2025-01-03").get("usd").asDouble())
                .isEqualTo(10);
        assertThat(site.json("cost 1 --cluster gpu --at 2025-01-03").get("usd").asDouble())
                .isEqualTo(30);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        clusters: []                                                                      | it lists no cluster
        clusters: [{name: a}, {name: A}]                                                  | A is given twice
        clusters: [{name: a, transport: local}, {name: b, transport: local}]              | the same slurm.conf
        clusters: [{name: a, usage: {file: cpu.txt}}, {name: b, usage: {file: cpu.txt}}]  | would count twice
        clusters: [{name: a, slurmConf: a.conf}]                                          | add transport: local
        {clusters: [{name: a}], usage: {file: cpu.txt}}                                   | move it into
        """)
    void aListThatCannotWorkIsRefusedWithItsRemedy(String yaml, String remedy) {
        Shell.Result refusal = site.write("hpcbudget.yaml", yaml).run("run");

        assertThat(refusal.status()).isEqualTo(2);
        assertThat(refusal.err()).contains("line 1", remedy);
    }

    private void configure(String rest, String... clusters) {
        site.write("hpcbudget.yaml", rest + "clusters: [" + String.join(", ", clusters) + "]\n");
    }

    private int usage(String day) {
        return site.json("run --at " + day).at("/groups/0/allocation/usage").asInt();
    }

    private int refund(String job) {
        return site.json("refund " + job + " --reason outage --at 2025-01-05")
                .at("/postings/0/amount")
                .asInt();
    }

    /** It runs for ten hours. */
    private static String job(int id, String user, int day, int cpus) {
        return "%d|geo|%s|COMPLETED|2025-01-0%dT01:00:00|2025-01-0%3$dT01:00:00|2025-01-0%3$dT11:00:00|36000|cpu=%d,node=1|main|n1\n"
                .formatted(id, user, day, cpus);
    }
}
