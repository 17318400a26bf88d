package hpcbudget.tests.slurm;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.PackagedFunction;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import hpcbudget.tests.lab.SynthesizedStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Allocations on a real Slurm, kept by a stack. */
class SlurmAllocationsTest {
    private static final String SAFE = "associations,limits,qos,safe";

    private static SlurmLab slurm;
    private static SynthesizedStack synthesized;
    private static int accounts;

    private DeployedStack stack;
    private String geo;
    private String bio;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab(
                """
                NodeName=n1 Port=@P10@ CPUs=16 RealMemory=65536
                PartitionName=main Nodes=n1 Default=YES DefaultTime=10 MaxTime=60
                """,
                "AccountingStorageEnforce=" + SAFE
                        + "\nPreemptType=preempt/qos\nPreemptMode=REQUEUE\nPriorityWeightQOS=1000");
        synthesized = new SynthesizedStack("allocation", slurm.folder());
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    /** Each test has accounts of its own, which have used nothing. */
    @BeforeEach
    void deploy() {
        geo = "geo" + ++accounts;
        bio = "bio" + accounts;
        slurm.addAccounts(geo + "," + bio);
        stack = new DeployedStack(synthesized);
        configure("enforce", 4, "");
    }

    @AfterEach
    void leaveSlurmAsItWas() {
        slurm.cancelAll();
        slurm.awaitAccounting();
        configure("observe", 4, "");
        cycle();
        stack.close();
        assertThat(slurm.run("sacctmgr -nP show qos format=name")).isEqualTo("normal");
        assertThat(slurm.accountField(geo, "grptres,grptresmins,qos,defaultqos"))
                .isEqualTo("||normal|");
        slurm.run("sacctmgr -i delete account " + geo + "," + bio);
    }

    @Test
    void aJobThatFitsTheBalanceStartsOneThatDoesNotWaitsAndATopUpFreesIt() {
        try (PackagedFunction function = stack.packagedFunction()) {
            assertThat(function.invoke("{\"source\": \"aws.events\"}").at("/status/problems"))
                    .isEqualTo(JsonHttp.parse("[]"));
        }
        assertThat(slurm.accountField(geo, "grptres,grptresmins")).isEqualTo("cpu=16|cpu=345600");

        slurm.awaitRunning(slurm.submit("-A " + geo + " -n 2 -t 100-0"));
        String tooDear = slurm.submit("-A " + geo + " -n 2 -t 30-0");
        slurm.awaitPending(tooDear, "AssocGrpCPUMinutesLimit");
        stack.commandLine("Administrator", "adjust " + geo + " 1000 --reason top-up")
                .output();
        slurm.awaitRunning(tooDear);

        JsonNode ledger =
                stack.commandLine("Reader", "statement " + geo + " --json").json();
        String shown = slurm.asUser("env -i PATH=${PATH%%:*}:/usr/bin:/bin SLURM_CONF=$SLURM_CONF "
                        + slurm.folder().resolve("hpcbudget/mybalance"))
                .output();
        assertThat(shown.substring(shown.indexOf(geo)))
                .containsSubsequence(
                        "Limit           6,760 units",
                        "Balance         "
                                + ServiceUnits.of(ledger.get("balance").decimalValue()) + " units",
                        "2x (--qos b2x-4)",
                        "Storage         5 TB",
                        "16 cores at once",
                        "minutes ago");
        assertThat(ledger.findValuesAsText("note")).anyMatch(note -> note.contains("by arn:aws:"));
        assertThat(slurm.asUser(slurm.folder().resolve("hpcbudget/mybalance") + " -h")
                        .output())
                .startsWith("Usage: mybalance");
    }

    @Test
    void aBurstJobIsPreemptedAndABaseJobIsNot() {
        cycle();
        assertThat(slurm.asUser("sacctmgr show User news --associations format=account%30,qos%40")
                        .output())
                .containsPattern(geo + " +b2x-4,b3x-4,b4x-4,base-4\\b");
        String base = slurm.submit("-A " + geo + " -n 4");
        String burst = slurm.submit("-A " + geo + " -n 12 --qos b4x-4");
        slurm.awaitRunning(burst);
        slurm.awaitPending(slurm.submit("-A " + geo + " -n 1 --qos b2x-4"), "AssocGrpCpuLimit");

        slurm.awaitRunning(slurm.submit("-A " + bio + " -n 2"));

        slurm.awaitJob(burst, "%T", "PENDING");
        assertThat(slurm.job(base, "%T %q")).isEqualTo("RUNNING base-4");
    }

    @Test
    void underATighterMoneyLimitItsOwnBurstJobsMakeWayForBaseJobsInTheNextCycle() {
        stack.configure(
                yaml("enforce", 4)
                        + "budgets: budgets.csv\ncorePrice: {usdPerWeek: 10}\ncosts: {costExplorer: {tag: BusinessUnit}}\n",
                geo + ",80\n");
        GroupStatus status = cycle().groups().get(0);
        assertThat(status.arithmetic()).contains("The budget sets the tighter GrpTRES cpu, 8.");
        String older = slurm.submit("-A " + geo + " -n 4 --qos b4x-4");
        String newer = slurm.submit("-A " + geo + " -n 4 --qos b4x-4");
        slurm.awaitRunning(newer);
        String base = slurm.submit("-A " + geo + " -n 4");
        slurm.awaitPending(base, "AssocGrpCpuLimit");

        cycle();

        slurm.awaitRunning(base);
        assertThat(List.of(slurm.job(older, "%T"), slurm.job(newer, "%T"))).containsExactly("RUNNING", "PENDING");
    }

    @Test
    void withoutSafeASpentBalanceBlocksNewJobsAndKillsNone() {
        cycle();
        String running = slurm.submit("-A " + geo + " -n 2");
        slurm.awaitRunning(running);
        stack.commandLine("Administrator", "adjust " + geo + " -9999 --reason spent")
                .output();
        assertThat(slurm.accountField(geo, "grptresmins")).isEqualTo("cpu=0");
        try {
            slurm.configure("AccountingStorageEnforce", "associations,limits,qos");
            assertThat(cycle().problems()).extracting(Problem::key).containsExactly("minutes/safe");
            slurm.restartController();

            assertThat(slurm.accountField(geo, "grptres,grptresmins")).isEqualTo("cpu=0|");
            slurm.awaitPending(slurm.submit("-A " + geo + " -n 1"), "AssocGrpCpuLimit");
            await().during(Duration.ofSeconds(35))
                    .atMost(Duration.ofSeconds(50))
                    .pollInterval(Duration.ofSeconds(5))
                    .until(() -> slurm.job(running, "%T").equals("RUNNING"));
        } finally {
            slurm.configure("AccountingStorageEnforce", SAFE);
            slurm.restartController();
        }
    }

    @Test
    void waitingJobsFollowTheLevelsWhenTheyComeChangeAndGo() {
        String waiting = slurm.submit("-A " + geo + " -n 1 --hold");
        cycle();
        assertThat(slurm.job(waiting, "%q")).isEqualTo("base-4");
        configure("enforce", 3, "");
        cycle();
        assertThat(slurm.job(waiting, "%q")).isEqualTo("base-3");

        slurm.run(slurm.folder().resolve("hpcbudget/head-node") + " restore");
        slurm.run(slurm.folder().resolve("hpcbudget/head-node") + " resume; scontrol release " + waiting);
        slurm.awaitJob(waiting, "%T %q", "RUNNING normal");
    }

    @Test
    void aBaseJobThatFitsAndHasWaitedAnHourIsReportedWithSlurmsReason() {
        cycle();
        slurm.awaitRunning(slurm.submit("-A " + bio + " -n 1 --mem 64G"));
        String waiting = slurm.submit("-A " + geo + " -n 4");
        slurm.awaitPending(waiting, "Resources");
        slurm.submit("-A " + geo + " -n 1");
        assertThat(cycle().problems()).isEmpty();

        stack.letTimePass(Duration.ofMinutes(61));
        assertThat(stack.run(Instant.now().plus(Duration.ofMinutes(61))).problems())
                .singleElement()
                .satisfies(problem -> assertThat(problem.message()).contains("Job " + waiting, "reason: Resources"));
    }

    @Test
    void theQuotaHookIsCalledWhenTheEntitlementChangesAndOnlyIfRootAloneCanWriteIt() throws IOException {
        cycle();
        Path hook = slurm.folder().resolve("hpcbudget/quota-hook");
        Path calls = slurm.folder().resolve("calls");
        slurm.run("printf '#!/bin/sh\\necho \"$@\" >>" + calls + "\\n' >" + hook + "; chmod 775 " + hook);
        cycle();
        assertThat(calls).doesNotExist();

        slurm.run("chmod 755 " + hook);
        cycle();
        cycle();
        configure("enforce", 4, ", storageTb: 7.5");
        cycle();
        Files.delete(hook);

        assertThat(Shell.read(calls).lines()).containsExactlyInAnyOrder(geo + " 5000", bio + " 5000", geo + " 7500");
    }

    @Test
    void theSubmitPluginTakesLevelsAsPartitionsAndLetsJobsInWhenItFails() {
        cycle();
        Path levels = slurm.folder().resolve("hpcbudget/levels");
        String plugin = Shell.read(Shell.ROOT.resolve("examples/job_submit.lua"))
                .replace("/opt/slurm/hpcbudget/levels", levels.toString())
                .replace("REQUIRE_CORES = false", "REQUIRE_CORES = true");
        Path installed = Shell.write(slurm.folder().resolve("etc/job_submit.lua"), plugin);
        try {
            slurm.configure("JobSubmitPlugins", "lua");
            slurm.restartController();
            String sbatch = "sbatch -o /dev/null --wrap true --hold -A " + geo;

            assertThat(slurm.job(slurm.submit("-A " + geo + " -n 1 -p sla-prio"), "%P %q"))
                    .isEqualTo("main base-4");
            assertThat(slurm.job(slurm.submit("-A " + geo + " -n 1 -p burst2x"), "%P %q"))
                    .isEqualTo("main b2x-4");
            assertThat(slurm.asUser(sbatch).err()).contains("Say how many cores");
            assertThat(slurm.asUser(sbatch + " -n 6").err()).contains("needs 6 CPUs", "level base-4 is 4");

            Shell.write(installed, plugin.replace("io.open(LEVELS)", "error('broken')"));
            slurm.restartController();
            assertThat(slurm.asUser(sbatch + " -n 1").output()).startsWith("Submitted");
        } finally {
            slurm.run("sed -i /^JobSubmitPlugins/d \"$SLURM_CONF\"");
            slurm.restartController();
        }
    }

    private CycleStatus cycle() {
        CycleStatus status = stack.run(Instant.now());
        assertThat(status.problems()).noneMatch(Problem::failure);
        return status;
    }

    private void configure(String mode, int cores, String more) {
        stack.configure(yaml(mode, cores).replace("burst: 4", "burst: 4" + more), "");
    }

    private String yaml(String mode, int cores) {
        LocalDate today = LocalDate.now(UTC);
        String period = "start: " + today + ", end: " + today.plusYears(1);
        return "mode: " + mode + "\ncluster: {transport: ssm}\nallocations:\n  - {group: " + geo + ", cores: " + cores
                + ", burst: 4, " + period + "}\n  - {group: " + bio + ", cores: 2, " + period + "}\n";
    }
}
