package hpcbudget.tests.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.job.JobDay;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.store.RecordType;
import hpcbudget.formats.api.StatusJson;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.input.InputFile;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.PackagedFunction;
import hpcbudget.tests.lab.SlurmLab;
import hpcbudget.tests.lab.SynthesizedStack;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Jobs on a real Slurm, collected and priced by a stack. */
class ChargingTest {
    /** These accounts are only charged. */
    private static final String NO_BUDGETS = "Some accounts have no budget";

    private static final String RATES = """
            cluster: {transport: ssm, cpusPerCore: 1}
            rates:
              unitsPerNodeHour: 28
              nodeTypes:
                - {name: standard, partitions: [std, cloud], cpus: 28, memoryGb: 128, factor: 1}
                - {name: gpu, partitions: [gpu], cpus: 28, memoryGb: 256, gpus: 4, factor: 2}
                - {name: fat, partitions: [fat], cpus: 56, memoryGb: 1024, factor: 6}
            """;
    private static final DateRange ALWAYS = new DateRange(LocalDate.of(2020, 1, 1), LocalDate.of(2199, 1, 1));

    private static SlurmLab slurm;
    private static SynthesizedStack synthesized;
    private DeployedStack stack;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab(
                IntStream.rangeClosed(1, 16)
                                .mapToObj(node -> "NodeName=std-st-c5-" + node + " Port=@P" + (20 + node)
                                        + "@ CPUs=28 RealMemory=131072 Feature=static,c5.9xlarge\n")
                                .collect(joining())
                        + """
                NodeName=gpu1 Port=@P10@ CPUs=28 RealMemory=262144 Gres=gpu:a100:4 Feature=static,g5.12xlarge
                NodeName=fat1 Port=@P11@ CPUs=56 RealMemory=4194304
                NodeName=cloud1 Port=@P12@ CPUs=28 RealMemory=131072 State=CLOUD
                PartitionName=std Nodes=std-st-c5-[1-16] Default=YES
                PartitionName=gpu Nodes=gpu1
                PartitionName=fat Nodes=fat1
                PartitionName=cloud Nodes=cloud1 SuspendTime=600
                """,
                "");
        slurm.addAccounts("a,b,c,d,e,f,mix,many,cpu,gpu");
        slurm.run("sacctmgr -i add account cpu-team parent=cpu && sacctmgr -i add user news account=cpu-team");
        synthesized = new SynthesizedStack("charging", slurm.folder());
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @BeforeEach
    void deploy() {
        slurm.forgetHpcbudget();
        stack = new DeployedStack(synthesized);
        stack.configure(RATES, "");
    }

    @AfterEach
    void destroy() {
        stack.close();
    }

    @Test
    void sixJobsAreChargedByTheirLargestShareOfANode() {
        slurm.runBriefly(
                "-A a -p std -n 14 -N 1 --mem 32G",
                "-A b -p gpu -n 7 --mem 128G --gres gpu:1",
                "-A c -p gpu -n 1 --mem 16G --gres gpu:3",
                "-A d -p fat -n 42 --mem 512G",
                "-A e -p fat -n 4 --mem 2T",
                "-A f -p std -N 16 -n 448 --mem 128G");
        try (PackagedFunction function = stack.packagedFunction()) {
            assertThat(function.invoke("{\"source\": \"aws.events\"}")
                            .at("/status/problems")
                            .findValuesAsText("title"))
                    .containsExactly(NO_BUDGETS);
        }

        assertThat(Stream.of("a", "b", "c", "d", "e", "f")
                        .map(account -> jobs(account).get(0))
                        .map(job -> Math.round(job.total().units().amount().doubleValue()
                                * 3600
                                / job.attempt().seconds())))
                .containsExactly(14L, 28L, 42L, 126L, 336L, 448L);
    }

    @Test
    void everyKindOfJobCountsOnceHoweverOftenItIsCollected() {
        String booting = slurm.submit("-A mix -p cloud -n 2");
        String requeued = slurm.submit("-A mix -n 2 --requeue");
        String suspended = slurm.submit("-A mix -n 3");
        String resized = slurm.submit("-A mix -N 2 -n 4");
        slurm.submit("-A mix --array 1-3");
        slurm.submit("-A mix -n 2 : -A mix -n 3");
        slurm.eventually(
                "sacct -aXnP -A mix -r std -o state,elapsedraw | grep -cE '^RUNNING.([2-9]|[0-9]{2,})$' || true", "8");
        collect();
        assertThat(jobs("mix"))
                .anyMatch(
                        job -> !job.attempt().finished() && job.total().units().micros() > 0);
        slurm.run("scontrol requeue " + requeued + "; scontrol suspend " + suspended + "; scontrol update job "
                + resized + " NumNodes=1");
        collect();
        // Slurm counts suspension in whole seconds.
        slurm.run("sleep 1; scontrol resume " + suspended);
        slurm.eventually(
                "scontrol update job " + requeued + " StartTime=now || true; squeue -h -o %T -j " + requeued,
                "RUNNING");
        slurm.awaitRunning(booting);
        collect();
        slurm.cancelAll();
        slurm.awaitAccounting();
        collect();
        List<UsageLine> inSteps = totals("mix");
        List<ChargedJob> attempts = jobs("mix");

        stack.close();
        deploy();
        collect();

        assertThat(inSteps).isNotEmpty().containsExactlyInAnyOrderElementsOf(totals("mix"));
        assertThat(attempts).hasSize(11).allMatch(job -> job.attempt().finished());
        assertThat(attempts)
                .filteredOn(job -> job.attempt().id().equals(suspended))
                .allMatch(job -> job.attempt().seconds()
                        < job.attempt().end() - job.attempt().start())
                .hasSize(1);
        assertThat(attempts)
                .filteredOn(job -> job.attempt().id().equals(resized))
                .map(ChargedJob::attempt)
                .satisfies(rows -> assertThat(
                                rows.stream().mapToLong(JobAttempt::seconds).sum())
                        .isEqualTo(
                                rows.stream().mapToLong(JobAttempt::end).max().orElseThrow()
                                        - rows.get(0).start()));
    }

    @Test
    void fiveThousandRowsArriveWholeAndACutOffTransferRecordsNothing() throws IOException {
        slurm.copyJob(
                slurm.runBriefly("-A many -n 28 -N 1").get(0),
                5000,
                DateRange.startOf(LocalDate.now(UTC).minusDays(20)).plusSeconds(7200));
        stack.tamperWithUploads(bytes -> bytes.length > 200_000 ? Arrays.copyOf(bytes, 200_000) : bytes);
        assertThat(stack.run(Instant.now()).problems())
                .extracting(Problem::title)
                .containsExactly("The record of jobs could not be read", NO_BUDGETS);
        assertThat(jobs("many")).isEmpty();

        stack.tamperWithUploads(UnaryOperator.identity());
        collect();

        List<ChargedJob> copies = jobs("many").stream()
                .filter(job -> job.attempt().seconds() == 3600)
                .toList();
        assertThat(copies).hasSize(5000).allMatch(job -> job.total().units().equals(ServiceUnits.of(28)));
        try (InputStream export = new GZIPInputStream(new ByteArrayInputStream(
                stack.bucket().get("jobs/day=" + copies.get(0).attempt().filedUnder() + "/jobs.csv.gz")))) {
            assertThat(new String(export.readAllBytes(), UTF_8).lines()).hasSize(5001);
        }
    }

    @Test
    void theWeeklyLimitWorksWithNoTagsButParallelClustersOwn() {
        LocalDate tuesday = DateRange.mondayOf(LocalDate.now(UTC)).minusDays(6);

        List<String> ran = slurm.runBriefly("-A cpu-team -p std -n 28 -N 1", "-A gpu -p gpu --gres gpu:4");
        ran.forEach(job -> slurm.copyJob(job, 1, DateRange.startOf(tuesday).plusSeconds(7200)));
        stack.configure(
                RATES
                        + "mode: enforce\nbudgets: budgets.csv\ncorePrice: {usdPerWeek: 10}\ncosts: {costExplorer: {}, split: jobs, idle: separate}\n",
                "cpu,100\ngpu,100\n");
        stack.costs.activate(ParallelCluster.QUEUE_TAG, ParallelCluster.RESOURCE_TAG, ParallelCluster.NODE_TYPE_TAG);
        stack.costs.bill(
                tuesday.toString(),
                "80",
                ParallelCluster.QUEUE_TAG,
                "std",
                ParallelCluster.RESOURCE_TAG,
                "c5",
                "QUANTITY",
                "4");
        stack.costs.bill(tuesday.toString(), "200", "INSTANCE_TYPE", "g5.12xlarge");
        stack.costs.bill(tuesday.toString(), "9", ParallelCluster.NODE_TYPE_TAG, "HeadNode");

        StatusJson report = StatusJson.of(stack.run(Instant.now()));

        assertThat(Stream.of(
                                report.groups().get(0).cost(),
                                report.groups().get(1).cost(),
                                report.idle(),
                                report.overhead(),
                                report.unattributed())
                        .map(Money::toString))
                .containsExactly("$20.00", "$200.00", "$60.00", "$9.00", "$0.00");
        assertThat(List.of(slurm.limits("cpu"), slurm.limits("gpu"))).containsExactly("cpu=10", "cpu=5");
    }

    @Test
    void suggestedRatesAreAValidConfigurationInProportionToPrice() {
        stack.prices.price("c5.9xlarge", "1.5");
        stack.prices.price("g5.12xlarge", "6");

        String draft = stack.commandLine("Administrator", "rates suggest").output();

        assertThat(draft).contains("TRESBillingWeights: \"CPU=4000,Mem=437.5G,GRES/gpu=28000\"");
        Configuration parsed = Configuration.read(
                new InputFile("draft", draft.substring(0, draft.indexOf("---")).getBytes(UTF_8)),
                name -> fail("It names no file"),
                Configuration.RunLocation.STACK);
        assertThat(parsed.settings().rates())
                .extracting(type -> type.name() + " " + type.perHour())
                .contains("std 28", "gpu 112", "fat 56");
    }

    private void collect() {
        assertThat(stack.run(Instant.now()).problems())
                .extracting(Problem::title)
                .containsExactly(NO_BUDGETS);
    }

    private List<UsageLine> totals(String account) {
        return Repositories.reading(stack.store(InstantSource.system())).usage().read(ALWAYS).stream()
                .filter(line -> line.account().equals(account))
                .toList();
    }

    private List<ChargedJob> jobs(String account) {
        return stack.store(InstantSource.system()).all(new RecordType<>("jobs", JobDay.class)).values().stream()
                .flatMap(file -> file.jobs().stream())
                .filter(job -> job.attempt().account().equals(account))
                .toList();
    }
}
