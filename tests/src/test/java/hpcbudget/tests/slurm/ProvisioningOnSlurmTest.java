package hpcbudget.tests.slurm;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.cli.site.LocalInstallation;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.cycle.Cycle;
import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.StoreSession;
import hpcbudget.slurm.HeadNode;
import hpcbudget.slurm.LocalTransport;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.SlurmLab;
import hpcbudget.tests.simulation.SimulatedPorts;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Accounts and associations from the sheets, on a real Slurm. Two of the system's own users stand for two people. */
class ProvisioningOnSlurmTest {
    private static final String ANA = SlurmLab.USER;
    private static final String BEN = "daemon";
    private static final String YAML = """
        mode: enforce
        budgets: budgets.csv
        funds: funds.csv
        members: members.csv
        corePrice: {usdPerWeek: 16.8}
        costs: {file: costs.csv}
        cluster: {transport: local}
        """;
    private static final String ON = YAML + "provisioning: {}\n";

    private static SlurmLab slurm;

    private final LocalDate today = LocalDate.now(ZoneOffset.UTC);
    private final String open = today.minusDays(30) + "," + today.plusDays(30);

    @TempDir
    private Path folder;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab(
                "NodeName=n1 Port=@P10@ CPUs=48 RealMemory=96000\nPartitionName=std Nodes=n1 Default=YES DefaultTime=10 DefMemPerCPU=100\n",
                "AccountingStorageEnforce=associations,limits,qos,safe");
    }

    @AfterEach
    void forget() {
        slurm.cancelAll();
        slurm.forgetHpcbudget();
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @Test
    void threeHundredStudentsAreProvisionedAndLimitedInOneCycleAndReleaseUndoesIt() {
        List<String> before = associations();
        CliSandbox site = site(
                "group,weeklyBudget\ncs101,\n",
                "spring,cs101,15000," + open + ",50,,\n",
                IntStream.range(0, 299)
                                .mapToObj(number -> "student-number-" + number + ",cs101\n")
                                .collect(joining()) + ANA + ",cs101\n");

        assertThat(site.run("run --dry-run").output())
                .contains(
                        "Would change in Slurm",
                        "Parent of account cs101: none -> root",
                        "association of user cs101/student-number-0: none -> present");
        assertThat(site.run("doctor").out())
                .contains("The sheets' accounts can be made")
                .doesNotContain("no account cs101");
        assertThat(associations()).isEqualTo(before);

        site.run("run").output();
        assertThat(slurm.run("sacctmgr -nP show assoc account=cs101 format=user,grptresmins")
                        .lines()
                        .filter(row -> row.matches("[\\w-]+\\|cpu=30000")))
                .hasSize(300);
        slurm.awaitRunning(slurm.submit("-n 1"));
        assertThat(site.run("run").output()).doesNotContain("association of", "Parent of");

        slurm.cancelAll();
        site.run("release --reason done").output();
        assertThat(associations()).isEqualTo(before);
        assertThat(slurm.folder().resolve("hpcbudget/originals")).isEmptyFile();
    }

    @Test
    @Tag("slow")
    void accountsGoUnderTheirDepartmentAndOnlyWhatWasMadeIsEverRemoved() {
        slurm.run("sacctmgr -i add account cloud && sacctmgr -i add account bio && sacctmgr -i add user name=" + BEN
                + ",pi account=bio");
        List<String> before = associations();
        String budgets = "group,weeklyBudget,parent\ngeo,,earth\nearth,900,\nbio,100,\n";
        CliSandbox site = site(
                budgets, "nih,geo,100," + open + ",,geo-nih,dev\n", "Cal,geo\ndev,geo\n" + BEN + ",bio\neve,bio\n");

        site.write("hpcbudget.yaml", YAML).run("run");
        site.write("hpcbudget.yaml", ON.replace("enforce", "observe")).run("run");
        assertThat(associations()).as("off, and then observed").isEqualTo(before);
        assertThat(site.write("hpcbudget.yaml", YAML + "provisioning: {parent: clod}\n")
                        .run("run")
                        .err())
                .contains("Slurm has no account clod", "correct provisioning.parent");

        site.write("hpcbudget.yaml", YAML + "provisioning: {parent: cloud}\n")
                .run("run")
                .output();
        assertThat(addedTo(before))
                .containsExactlyInAnyOrder(
                        "earth|cloud|",
                        "geo|earth|",
                        "geo-nih|geo|",
                        "geo||cal",
                        "geo||dev",
                        "geo-nih||dev",
                        "bio||eve");
        assertThat(slurm.run("sacctmgr -nP show user dev format=defaultaccount"))
                .isEqualTo("geo");

        site.write("budgets.csv", budgets.replace("geo,,earth", "geo,,"))
                .run("run")
                .output();
        assertThat(associations()).contains("geo|cloud|", "bio|root|");
        List<String> made = associations();
        site.write("hpcbudget.yaml", YAML).run("run").output();
        assertThat(associations()).as("turned off").isEqualTo(made);

        slurm.run(
                "sacctmgr -i add account guests parent=earth && sacctmgr -i add user visitor account=geo && sacctmgr -i delete user "
                        + BEN);
        assertThat(site.run("release --reason done").err()).contains("still needs these: earth, geo");
        assertThat(addedTo(before))
                .containsExactlyInAnyOrder("earth|cloud|", "guests|earth|", "geo|cloud|", "geo||visitor");
        assertThat(associations()).contains("bio||pi").doesNotContain("bio||" + BEN);

        slurm.run("sacctmgr -i delete user visitor");
        assertThat(slurm.run(slurm.folder().resolve("hpcbudget/head-node") + " restore"))
                .contains("The account earth stays")
                .doesNotContain("geo");
        assertThat(addedTo(before)).containsExactlyInAnyOrder("earth|cloud|", "guests|earth|");
    }

    @Test
    @Tag("slow")
    void aLeaverWaitsUntilTheyAreListedAgainAndSomeoneWhoWasNeverListedIsLeftAlone() {
        slurm.run("sacctmgr -i add account chem && sacctmgr -i add user name=tutor,old-hand account=chem");
        CliSandbox site = site(
                "group,weeklyBudget\nchem,\n",
                "doe,chem,100," + open + ",,,\n",
                ANA + ",chem\nold-hand,chem\nfay,chem\n");
        site.run("run").output();
        String running = slurm.submit("-A chem -n 1");
        slurm.awaitRunning(running);

        site.write("members.csv", "user,group\nfay,chem\n").run("run").output();
        String held = slurm.submit("-A chem -n 1");
        slurm.awaitPending(held, "AssocGrpCpuLimit");
        site.run("run").output();
        assertThat(site.run("explain " + held).output()).contains(ANA + " is no longer a member of chem");
        lookAtMachinesOnly();
        assertThat(slurm.run("sacctmgr -nP show assoc account=chem format=user,grptres")
                        .lines())
                .contains(ANA + "|cpu=0", "old-hand|cpu=0", "tutor|", "fay|");
        assertThat(slurm.job(running, "%T")).isEqualTo("RUNNING");

        site.write("members.csv", "user,group\n" + ANA + ",chem\n").run("run").output();
        slurm.awaitRunning(held);

        assertThat(site.run("release --reason done").err()).contains("still needs these: chem/" + ANA);
        slurm.cancelAll();
        slurm.awaitAccounting();
        site.run("run").output();
        assertThat(slurm.run("sacctmgr -nP show assoc account=chem format=user,grptres")
                        .lines())
                .containsExactlyInAnyOrder("|", "old-hand|", "tutor|");
    }

    @Test
    @Tag("slow")
    void aRetiredGroupStartsNoJobEvenOnceItHasLeftTheSheets() {
        String other = "oth,math,100," + open + ",,,\n";
        CliSandbox site = site(
                "group,weeklyBudget\nart,\nmath,\n", other + "nea,art,100," + open + ",,art-nea,\n", ANA + ",art\n");
        site.run("run").output();

        site.run("retire art").output();
        String held = slurm.submit("-A art-nea -n 1");
        slurm.awaitPending(held, "AssocGrpCpuLimit");
        site.run("run").output();
        assertThat(site.run("explain " + held).output()).contains("art is retired");

        site("group,weeklyBudget\nmath,\n", other, "fay,math\n").run("run").output();
        assertThat(slurm.limits("art")).isEqualTo("cpu=0");
        assertThat(slurm.job(held, "%T")).isEqualTo("PENDING");

        slurm.cancelAll();
        slurm.awaitAccounting();
        site.run("release --reason done").output();
        assertThat(associations()).noneMatch(row -> row.startsWith("art"));
    }

    /** The short cycle that a stack runs between whole ones. */
    private void lookAtMachinesOnly() {
        Ports ports = SimulatedPorts.of(
                Optional.empty(),
                Map.of(Settings.Cluster.UNNAMED, new HeadNode(new LocalTransport(slurm.environment()))),
                null,
                null,
                InstantSource.system(),
                Runnable::run);
        try (LocalInstallation site = new LocalInstallation(
                        folder.resolve("hpcbudget.yaml"), slurm.environment(), InstantSource.system());
                StoreSession session = site.store().lease(Duration.ofMinutes(5))) {
            CycleStatus status = new Cycle(site.settings(), ports)
                    .run(
                            session,
                            new Trigger(
                                    Instant.now(),
                                    Trigger.Scope.RESIZE,
                                    Instant.now().plusSeconds(240),
                                    List.of()));
            assertThat(status.failed()).isFalse();
            assertThat(status.changes()).isEmpty();
        }
    }

    private CliSandbox site(String budgets, String funds, String members) {
        return new CliSandbox(folder, slurm.environment())
                .write("hpcbudget.yaml", ON)
                .write("costs.csv", "date,group,cost\n")
                .write("budgets.csv", budgets)
                .write("funds.csv", "fund,group,amount,start,end,perUser,account,users\n" + funds)
                .write("members.csv", "user,group\n" + members);
    }

    private static List<String> associations() {
        return slurm.run("sacctmgr -nP show assoc format=account,parentname,user")
                .lines()
                .toList();
    }

    private static List<String> addedTo(List<String> before) {
        return associations().stream().filter(row -> !before.contains(row)).toList();
    }
}
