package hpcbudget.tests.slurm;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.SlurmLab;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Funds and caps on a real Slurm, where a core-hour costs ten cents. Two of the system's own users stand for two people. */
class FundsOnSlurmTest {
    private static final String NODES = """
            NodeName=n1 Port=@P10@ CPUs=48 RealMemory=96000
            NodeName=gpu1 Port=@P13@ CPUs=48 RealMemory=96000 Gres=gpu:a100:4
            PartitionName=std Nodes=n1 Default=YES DefaultTime=10 DefMemPerCPU=100
            PartitionName=gpu Nodes=gpu1 DefaultTime=10 DefMemPerCPU=100
            """;
    private static final String ANA = SlurmLab.USER;
    private static final String BEN = "daemon";

    private static SlurmLab slurm;

    private final LocalDate today = LocalDate.now(ZoneOffset.UTC);
    private final String open = today.minusDays(30) + "," + today.plusDays(30);

    @TempDir
    private Path folder;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab(NODES, "AccountingStorageEnforce=associations,limits,qos,safe");
        slurm.addAccounts("cs101,geo,bio,chem");
        slurm.run("sacctmgr -i add account geo-nih parent=geo && sacctmgr -i add user " + ANA
                + " account=geo-nih && sacctmgr -i add user " + BEN + " account=cs101,bio");
    }

    @AfterEach
    void endJobs() {
        slurm.run("scancel -u " + BEN);
        slurm.cancelAll();
        slurm.forgetHpcbudget();
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @Test
    void aStudentAtTheirCapWaitsWhileAClassmateRuns() {
        CliSandbox site = site("cs101", "perUser", "spring,cs101,3000," + open + ",50");
        site.run("cap cs101 " + ANA + " --usd 0 --reason pause").output();

        String held = slurm.submit("-A cs101 -n 1 -t 10");
        slurm.awaitPending(held, "AssocGrpCPUMinutesLimit");
        slurm.awaitRunning(submitAsBen("-A cs101 -n 40 -t 10:00:00"));
        String pastHisPart = submitAsBen("-A cs101 -n 8 -t 20:00:00");
        slurm.awaitPending(pastHisPart, "AssocGrpCPUMinutesLimit");

        site.run("run").output();
        assertThat(site.run("explain " + held).output())
                .contains(ANA + "'s own cap in cs101 leaves $0.00", "hpcbudget cap cs101 " + ANA);
        assertThat(site.run("explain " + pastHisPart).output()).contains(BEN + "'s own part of cs101's funds has $");
        assertThat(mybalance("cs101"))
                .containsPattern("Your limit +\\$0.00 left of your cap")
                .containsOnlyOnce("Your limit");

        site.run("cap cs101 " + BEN + " --usd 80 --reason project").output();
        slurm.awaitRunning(pastHisPart);
        assertThat(slurm.job(held, "%T")).isEqualTo("PENDING");

        slurm.run(slurm.folder().resolve("hpcbudget/head-node") + " restore");
        assertThat(slurm.run("sacctmgr -nP show assoc account=cs101 format=grptres,grptresmins")
                        .lines())
                .containsOnly("|");
    }

    @Test
    void aJobUnderAnEmptyFundsAccountWaitsWhileTheLabsOtherFundRuns() {
        CliSandbox site = site("geo", "account", "nih,geo,0," + open + ",geo-nih", "nsf,geo,100," + open + ",");
        site.run("run").output();

        String held = slurm.submit("-A geo-nih -n 1 -t 10");
        slurm.awaitPending(held, "AssocGrpCPUMinutesLimit");
        String running = slurm.submit("-A geo -n 1 -t 10");
        slurm.awaitRunning(running);
        site.run("run").output();
        assertThat(site.run("explain " + held).output()).contains("geo's fund nih has $0.00 available");
        assertThat(mybalance("geo-nih")).contains("nih has $0.00 until", "Job " + held);

        slurm.run("scancel " + running);
        funds(site, "account", "nih,geo,100," + open + ",geo-nih", "nsf,geo,0," + open + ",");
        site.run("run").output();
        slurm.awaitRunning(held);
        String underTheLab = slurm.submit("-A geo -n 1 -t 10");
        slurm.awaitPending(underTheLab, "AssocGrpCPUMinutesLimit");
        site.run("run").output();
        assertThat(site.run("explain " + underTheLab).output()).contains("geo's fund nsf has $0.00 available");
    }

    @Test
    void withAReserveNoJobOutlastsTheFundOrCostsMoreThanAMembersPart() {
        CliSandbox site = site("bio", "perUser", "pilot,bio,5000," + today + "," + today.plusDays(2) + ",48")
                .write("machines.csv", "instance,node,cpus,usdPerHour,start,end\n")
                .write("hpcbudget.yaml", configuration() + """
                        paced: {reserve: true}
                        machines: {file: machines.csv, bootMinutes: 4, idleMinutes: 10}
                        rates: {unitsPerNodeHour: 48, nodeTypes: [{name: all, partitions: [std, gpu], cpus: 48, usdPerHour: 4.80}]}
                        """);
        assertThat(site.json("run").at("/groups/0/admits/maxWallMinutes").asLong())
                .isBetween(2 * 1440L, 3 * 1440L);

        String tooLong = slurm.submit("-A bio -n 1 -t 4-00:00:00");
        slurm.awaitPending(tooLong, "AssocMaxWallDurationPerJobLimit");
        String tooDear = slurm.submit("-A bio -n 1 -t 12:00:00");
        slurm.awaitPending(tooDear, "AssocGrpNodeMinutes");
        slurm.awaitRunning(submitAsBen("-A bio -n 1 -t 5:00:00"));

        site.run("run").output();
        assertThat(site.run("explain " + tooLong).output()).contains("bio's funds can pay for a job of at most");
        assertThat(site.run("explain " + tooDear).output())
                .contains(ANA + "'s own part of bio's funds has $48.00, which is too little for the worst case");
    }

    @Test
    void maxGpusHoldsTheGpuThatIsOneTooMany() {
        CliSandbox site = site("chem", "code", "doe,chem,100," + open + ",")
                .write("budgets.csv", "group,weeklyBudget,maxGpus\nchem,,1\n");
        site.run("run").output();

        slurm.awaitRunning(slurm.submit("-A chem -p gpu -n 1 --gres=gpu:1"));
        String held = slurm.submit("-A chem -p gpu -n 1 --gres=gpu:1");
        slurm.awaitPending(held, "AssocGrpGRES");
        slurm.awaitRunning(slurm.submit("-A chem -n 1"));
        site.run("run").output();
        assertThat(site.run("explain " + held).output()).contains("chem's maxGpus allows 1 GPU at once");

        site.write("budgets.csv", "group,weeklyBudget\nchem,\n").run("run").output();
        assertThat(slurm.limits("chem")).isEmpty();
    }

    @Test
    void theDoctorNamesEachTermThatSlurmCannotHold() {
        CliSandbox site = site(
                "cs101",
                "account,partitions",
                "gpus,cs101,700," + open + ",,gpu",
                "away,cs101,10," + open + ",chem,",
                "typo,cs101,10," + open + ",cs101-x,");

        assertThat(site.run("doctor").out().replaceAll("\\s+", " "))
                .contains(
                        "Slurm cannot keep fund gpus to its partitions",
                        "work there for $700.00",
                        "Account chem is not under cs101",
                        "Slurm has no account cs101-x");
    }

    @Test
    @Tag("slow")
    void theDoctorsFixesPutEachFundsAccountUnderItsGroup() {
        slurm.addAccounts("phys,phys-doe");
        CliSandbox site =
                site("phys", "account", "doe,phys,100," + open + ",phys-doe", "nsf,phys,100," + open + ",phys-nsf");
        Map<String, String> fixes = fixesByTitle(site);
        assertThat(fixes).containsOnlyKeys("Account phys-doe is not under phys", "Slurm has no account phys-nsf");

        fixes.values().forEach(slurm::run);
        slurm.run("sacctmgr -i add user " + ANA + " account=phys-nsf");
        slurm.restartController();

        assertThat(fixesByTitle(site)).isEmpty();
        assertThat(site.json("run").at("/groups/0/budgetProtected").asBoolean()).isTrue();
        List<String> jobs = List.of("-A phys-doe -n 1", "-A phys-nsf -n 1");
        jobs.forEach(job -> slurm.awaitRunning(slurm.submit(job)));
        site.run("freeze phys --reason test").output();
        jobs.forEach(job -> slurm.awaitPending(slurm.submit(job), "AssocGrpCpuLimit"));
    }

    /** Those of the doctor's fixes that change Slurm's accounts. */
    private static Map<String, String> fixesByTitle(CliSandbox site) {
        return site.run("doctor --json").json().findParents("fix").stream()
                .filter(problem -> problem.get("fix").asText().contains("sacctmgr -i"))
                .collect(toMap(
                        problem -> problem.get("title").asText(),
                        problem -> problem.get("fix").asText()));
    }

    private CliSandbox site(String group, String columns, String... rows) {
        return funds(new CliSandbox(folder, slurm.environment()), columns, rows)
                .write("budgets.csv", "group,weeklyBudget\n" + group + ",\n")
                .write("costs.csv", "date,group,cost\n")
                .write("hpcbudget.yaml", configuration());
    }

    private static CliSandbox funds(CliSandbox site, String columns, String... rows) {
        return site.write(
                "funds.csv", "fund,group,amount,start,end," + columns + "\n" + String.join("\n", rows) + "\n");
    }

    private static String configuration() {
        return """
                mode: enforce
                budgets: budgets.csv
                funds: funds.csv
                corePrice: {usdPerWeek: 16.8}
                costs: {file: costs.csv}
                cluster: {transport: local}
                """;
    }

    private static String submitAsBen(String options) {
        return slurm.run("setpriv --reuid " + BEN
                + " --regid nogroup --clear-groups sbatch --parsable -o /dev/null --wrap 'sleep 600' " + options);
    }

    private static String mybalance(String account) {
        return slurm.asUser(slurm.folder().resolve("hpcbudget/mybalance") + " " + account)
                .output();
    }
}
