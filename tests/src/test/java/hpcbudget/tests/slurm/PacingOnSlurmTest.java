package hpcbudget.tests.slurm;

import static java.time.ZoneOffset.UTC;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.cli.replay.SimulatedAccount;
import hpcbudget.cli.replay.TraceJob;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.SlurmLab;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pacing on a real Slurm, and the replay's scheduler beside the real one. */
class PacingOnSlurmTest {
    private static final String NODES = """
            NodeName=n1 Port=@P10@ CPUs=512 RealMemory=262144
            NodeName=n2 Port=@P11@ CPUs=64 RealMemory=262144
            PartitionName=main Nodes=n1 Default=YES DefaultTime=10 TRESBillingWeights=CPU=1000
            PartitionName=dear Nodes=n2 DefaultTime=10 TRESBillingWeights=CPU=5000
            """;

    private static SlurmLab slurm;

    @TempDir
    private Path folder;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab(NODES, "AccountingStorageEnforce=associations,limits,qos,safe");
        slurm.addAccounts("geo,cores,minutes,both,billing");
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    /** Each job is CPUs x minutes. After the first look the oldest ends, which gives back its cores and its unused time. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "cores,10,,,6x60 20x60 6x60 4x60 1x60",
        "minutes,,1000,,10x60 10x60 2x120 1x600 1x100",
        "both,8,1000,,4x100 4x200 4x100 2x10 2x200",
        "billing,,,500000,3x100 3x100 1x90"
    })
    void theSimulatedSchedulerStartsTheSameJobsAsSlurm(
            String account, Long cpus, Long cpuMinutes, Long billingMinutes, String jobs) {
        List<long[]> shapes = Stream.of(jobs.split(" ", -1))
                .map(job ->
                        Stream.of(job.split("x", -1)).mapToLong(Long::parseLong).toArray())
                .toList();
        SimulatedAccount simulated = new SimulatedAccount(
                IntStream.range(0, shapes.size())
                        .mapToObj(job -> new TraceJob(
                                job,
                                job == 0 ? 20 : 600,
                                shapes.get(job)[1] * 60,
                                shapes.get(job)[0],
                                ServiceUnits.of(shapes.get(job)[0])))
                        .toList(),
                OptionalInt.empty());
        Stream.ofNullable(cpus).forEach(limit -> simulated.limit(SlurmField.ACCOUNT_CPUS, limit));
        Stream.ofNullable(cpuMinutes).forEach(limit -> simulated.limit(SlurmField.ACCOUNT_CPU_MINUTES, limit));
        Stream.ofNullable(billingMinutes).forEach(limit -> simulated.limit(SlurmField.ACCOUNT_BILLING_MINUTES, limit));
        slurm.run("sacctmgr -i modify account where name=%s set GrpTRES=cpu=%d GrpTRESMins=cpu=%d,billing=%d"
                .formatted(
                        account,
                        requireNonNullElse(cpus, -1L),
                        requireNonNullElse(cpuMinutes, -1L),
                        requireNonNullElse(billingMinutes, -1L)));
        List<String> ids = shapes.stream()
                .map(shape -> slurm.submit("-A " + account + " -n " + shape[0] + " -t " + shape[1]))
                .toList();

        simulated.runUntil(10);
        List<Boolean> atFirst = requireSameStarts(simulated, ids);
        slurm.run("scancel " + ids.get(0));
        simulated.runUntil(30);

        assertThat(requireSameStarts(simulated, ids)).isNotEqualTo(atFirst);
        slurm.cancelAll();
    }

    @Test
    void aPacedGroupRunsWiderThanItsCoreLimitAndStopsWhenItsMoneyDoes() {
        CliSandbox site = site(slurm);
        JsonNode report = site.json("run");
        // 168 a week is one core. Fourteen days of it are released, which is 336 core-hours.
        assertThat(slurm.accountField("geo", "grptres,grptresmins")).isEqualTo("|billing=" + 336 * 60 * 1000);
        assertThat(report.get("warnings").toString()).doesNotContain("could overspend");

        slurm.awaitRunning(slurm.submit("-A geo -n 200 -t 60"));
        slurm.awaitPending(slurm.submit("-A geo -n 30 -t 60 -p dear"), "AssocGrpBillingMinutes");
        slurm.awaitRunning(slurm.submit("-A geo -n 30 -t 60"));
        slurm.cancelAll();

        site.write("costs.csv", "date,group,cost\n" + LocalDate.now(UTC) + ",geo,336\n")
                .run("run")
                .output();
        slurm.awaitPending(slurm.submit("-A geo -n 1 -t 1"), "AssocGrpBillingMinutes");
        slurm.cancelAll();
    }

    @Test
    void underParallelClustersDefaultsAPacedGroupIsReportedAsNotProtectedWithTheFix() {
        try (SlurmLab lax =
                new SlurmLab(NODES.replaceAll(" TRESBillingWeights=\\S+", ""), "AccountingStorageEnforce=")) {
            lax.addAccounts("geo");
            CliSandbox site = site(lax);

            assertThat(List.of(site.run("run").err(), site.run("doctor").out()))
                    .allSatisfy(text -> assertThat(text)
                            .contains(
                                    "not protected against a move to dearer nodes. geo",
                                    "rates suggest",
                                    "limits,qos,safe"));
            assertThat(lax.accountField("geo", "grptresmins")).isEmpty();
        }
    }

    /** Waits until Slurm has either started each job or named a limit for it. */
    private static List<Boolean> requireSameStarts(SimulatedAccount simulated, List<String> ids) {
        List<Boolean> expected =
                IntStream.range(0, ids.size()).mapToObj(simulated::started).toList();
        await().during(Duration.ofSeconds(4))
                .atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> assertThat(
                                ids.stream().map(id -> slurm.job(id, "%T %r")).toList())
                        .zipSatisfy(
                                expected,
                                (state, started) -> assertThat(state)
                                        .matches(started ? "(RUNNING|CANCELLED).*" : "PENDING AssocGrp.*")));
        return expected;
    }

    private CliSandbox site(SlurmLab lab) {
        LocalDate today = LocalDate.now(UTC);
        return new CliSandbox(folder, lab.environment())
                .write("budgets.csv", "geo,168\n")
                .write("costs.csv", "date,group,cost\n")
                .write(
                        "hpcbudget.yaml",
                        """
                mode: enforce
                budgets: budgets.csv
                policy: paced
                corePrice: {usdPerWeek: 168}
                costs: {file: costs.csv}
                cluster: {transport: local}
                rates:
                  unitsPerNodeHour: 64
                  nodeTypes: [{name: main, partitions: main, cpus: 64}, {name: dear, partitions: dear, cpus: 64, factor: 5}]
                """ + "paced: {start: " + today + ", end: " + today.plusYears(1) + ", leadDays: 13}\n");
    }
}
