package hpcbudget.tests.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.SlurmLab;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A group with 336 units left, under rules that Slurm follows in part. A node-hour is 64 units. */
class ChargingRulesOnSlurmTest {
    private static final String NODES = """
   NodeName=n1 Port=@P10@ CPUs=64 RealMemory=65536
   PartitionName=main Nodes=n1 Default=YES DefaultTime=10 DefMemPerCPU=1 TRESBillingWeights=%s
   """;
    private static final String ENFORCE = "AccountingStorageEnforce=associations,limits,qos,safe";
    private static final String TOO_DEAR = "AssocGrpBillingMinutes";
    private static SlurmLab slurm;

    @TempDir
    private Path folder;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab(NODES.formatted("CPU=1000"), ENFORCE);
        slurm.addAccounts("geo,bio,chem,astro");
    }

    @AfterEach
    void letGo() {
        slurm.restoreAndForget();
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @Tag("slow")
    @Test
    void aDearerQosHalvesTheLimitUntilSlurmCountsItInAdvance() {
        slurm.run("sacctmgr -i add qos premium");
        slurm.run("sacctmgr -i modify account where name=geo set qos+=premium");
        CliSandbox site = site(slurm, "geo,168\nbio,168\n", "factors: [{qos: premium, factor: 2}],", "");

        site.run("run").output();
        assertThat(List.of(units(slurm, "geo"), units(slurm, "bio"))).containsExactly(168L, 336L);
        assertThat(site.run("doctor").out())
                .contains(
                        "For geo: a job under QOS premium can be charged 2 times what Slurm counts", "stands for 50%");
        requireAdmitsOnly(slurm, "-A geo -q premium -n 10 -t 16:00:00", "-A geo -q premium -n 10 -t 17:00:00");

        slurm.run("sacctmgr -i modify qos premium set UsageFactor=2");
        assertThat(site.run("doctor").out()).contains("stands for 50%");

        slurm.run("sacctmgr -i modify qos premium set Flags+=UsageFactorSafe");
        site.run("run").output();
        assertThat(site.run("doctor").out()).doesNotContain("safe side");
        requireAdmitsOnly(slurm, "-A geo -q premium -n 10 -t 16:00:00", "-A geo -q premium -n 10 -t 17:00:00");
        requireAdmitsOnly(slurm, "-A geo -n 10 -t 33:00:00", "-A geo -n 10 -t 34:00:00");
    }

    /** One CPU pays for a slice of 16, so 336 units are 21 hours. */
    @Test
    void theSmallestJobCannotOverdrawThroughASlice() {
        CliSandbox site = site(slurm, "chem,168\n", "", ", slices: 4");

        site.run("run").output();

        assertThat(site.run("doctor").out())
                .contains("slices on main can make a charge 16 times what Slurm counts", "stands for 6.25%");
        requireAdmitsOnly(slurm, "-A chem -n 1 -t 20:59:00", "-A chem -n 1 -t 21:01:00");
    }

    @Test
    void aMinimumLeavesTheLimitAsItIsAndItsWorstCaseIsGiven() {
        CliSandbox site = site(slurm, "astro,168\n", "minimumMinutes: 30, minimumUnits: 2,", "");

        assertThat(List.of(site.run("run").err(), site.run("doctor").out()))
                .allSatisfy(text -> assertThat(text)
                        .contains(
                                "Slurm cannot enforce a minimum charge",
                                "cost 128 service units each time that they fill its 1 node"));
        assertThat(units(slurm, "astro")).isEqualTo(336);
    }

    /** Ten CPUs and 10 GB cost 20 units an hour. */
    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"'', 336", "PriorityFlags=MAX_TRES, 168"})
    void summedSharesAreExactWhereSlurmSumsToo(String flags, long limit) {
        try (SlurmLab lab = new SlurmLab(NODES.formatted("CPU=1000,Mem=1000G"), ENFORCE + "\n" + flags)) {
            lab.addAccounts("geo");
            CliSandbox site = site(lab, "geo,168\n", "", ", memoryGb: 64, combine: sum");

            site.run("run").output();

            assertThat(units(lab, "geo")).isEqualTo(limit);
            assertThat(site.run("doctor").out().contains("main adds 2 shares")).isEqualTo(limit < 336);
            requireAdmitsOnly(lab, "-A geo -n 10 --mem 10G -t 16:00:00", "-A geo -n 10 --mem 10G -t 17:00:00");
        }
    }

    private static void requireAdmitsOnly(SlurmLab lab, String affordable, String tooDear) {
        lab.awaitPending(lab.submit(tooDear), TOO_DEAR);
        lab.cancelAll();
        lab.awaitRunning(lab.submit(affordable));
        lab.cancelAll();
    }

    private static long units(SlurmLab lab, String account) {
        return Long.parseLong(lab.accountField(account, "grptresmins").replace("billing=", "")) / 60_000;
    }

    private CliSandbox site(SlurmLab lab, String budgets, String rules, String rulesOfType) {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        return new CliSandbox(folder, lab.environment())
                .write("budgets.csv", budgets)
                .write("costs.csv", "date,group,cost\n")
                .write("hpcbudget.yaml", """
     mode: enforce
     budgets: budgets.csv
     policy: paced
     corePrice: {usdPerWeek: 168}
     costs: {file: costs.csv}
     cluster: {transport: local}
     rates: {unitsPerNodeHour: 64, %s nodeTypes: [{name: main, partitions: main, cpus: 64%s}]}
     paced: {start: %s, end: %s, leadDays: 13}
     """.formatted(rules, rulesOfType, today, today.plusYears(1)));
    }
}
