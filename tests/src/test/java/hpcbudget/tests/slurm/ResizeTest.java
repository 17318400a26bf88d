package hpcbudget.tests.slurm;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.awaitility.Awaitility.await;

import hpcbudget.core.cluster.ClusterSize;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.Mail;
import hpcbudget.tests.lab.PackagedFunction;
import hpcbudget.tests.lab.SlurmLab;
import hpcbudget.tests.lab.SynthesizedStack;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ceiling on a real Slurm with cloud nodes, kept by a stack. */
class ResizeTest {
    private static final String BUDGETS = "group,weeklyBudget,owner\ngeo,1000,lee@example.org\nbio,20,\n";

    private static SlurmLab slurm;
    private static SynthesizedStack synthesized;
    private DeployedStack stack;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab(
                IntStream.rangeClosed(1, 8)
                                .mapToObj(node -> "NodeName=" + (node < 7 ? "cloud" : "other") + "-dy-c5-" + node
                                        + " Port=@P" + (20 + node)
                                        + "@ CPUs=4 RealMemory=8192 State=CLOUD Feature=dynamic,c5.2xlarge\n")
                                .collect(joining())
                        + """
                PartitionName=cloud Nodes=cloud-dy-c5-[1-6] Default=YES SuspendTime=3600
                PartitionName=other Nodes=other-dy-c5-[7-8] SuspendTime=3600
                """,
                SlurmLab.PROMPT_START);
        slurm.addAccounts("geo,bio");
        slurm.run(
                "sacctmgr -i add qos roomy GrpTRES=node=99 && sacctmgr -i modify account where name=geo,bio set qos+=roomy");
        synthesized = new SynthesizedStack("resize", slurm.folder());
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @BeforeEach
    void deploy() {
        slurm.run("rm -f ../log/slurm_resume.* ../log/clustermgtd*");
        stack = new DeployedStack(synthesized);
        stack.prices.price("c5.2xlarge", "0.4");
    }

    @AfterEach
    void leaveSlurmAsItWas() {
        slurm.cancelAll();
        stack.configure("cluster: {transport: ssm}\n", "");
        look();
        look();
        stack.close();
        assertThat(slurm.run("sacctmgr -nP show qos format=name; scontrol -o show partition"))
                .doesNotContain("ceiling");
        slurm.restoreAndForget();
    }

    @Test
    void fourJobsUnderSixteenWorkersGrowTheClusterToFourMachinesAndLeaveNone() {
        configure("partitions: cloud, maxWorkers: 16, idleMinutes: 0");
        SlurmLab.eventually(() -> assertThat(look().resize().machines()).isEqualTo(1));
        slurm.eventually("sinfo -h -N -o %t | grep -vc 'idle~' || true", "0");
        List<String> jobs = new ArrayList<>();
        List<Long> grewTo = new ArrayList<>();
        for (int workers : List.of(6, 4, 4)) {
            jobs.add(slurm.submit("-A geo -n " + workers));
            slurm.awaitRunning(jobs.get(jobs.size() - 1));
            grewTo.add(look().resize().machines() - 1);
        }
        String last = slurm.submit("-A geo -n 5");
        slurm.eventually(() -> assertThat(slurm.job(last, "%T %r")).matches("PENDING (QOSGrpNodeLimit|Resources)"));

        assertThat(grewTo).containsExactly(2L, 3L, 4L);
        assertThat(look().resize())
                .isEqualTo(new ClusterSize(16, 16, 5, 5, 0, Money.of("1.6"), Money.of("1.6"), new TreeMap<>(), false));
        slurm.run("scancel " + jobs.get(0));
        slurm.awaitRunning(last);
        slurm.run("scancel " + jobs.get(1) + " " + jobs.get(2));
        slurm.eventually("squeue -h | wc -l", "1");
        look();
        slurm.eventually("sinfo -h -N -o %t | grep -c '^idle$' || true", "0");
        assertThat(slurm.job(last, "%T")).isEqualTo("RUNNING");
        slurm.cancelAll();
        SlurmLab.eventually(() -> assertThat(look().resize().machines()).isEqualTo(1));
    }

    @Test
    void noJobQosPassesTheCeilingCoreLimitsStillBindAndALostBindingIsPutBack() {
        configure("partitions: cloud, maxUsdPerHour: 0.9");
        stack.run(Instant.now());
        slurm.awaitPending(slurm.submit("-A bio -n 3"), "AssocGrpCpuLimit");
        slurm.awaitRunning(slurm.submit("-A geo -n 8 --qos roomy"));
        String third = slurm.submit("-A geo -n 4 --qos roomy");
        slurm.awaitPending(third, "QOSGrpNodeLimit");
        assertThat(stack.commandLine("Administrator", "explain --now " + third).output())
                .contains("the cluster is at its ceiling");
        stack.newActions();
        stack.newMail();

        slurm.run("scancel " + third + "; scontrol reconfigure");
        look();

        assertThat(stack.newActions()).contains("ssm:SendCommand").doesNotContain("ce:GetCostAndUsage");
        assertThat(stack.newMail())
                .extracting(Mail::subject)
                .containsExactly("Warning: Partition cloud lost a setting");
        assertThat(slurm.limits("bio")).isEqualTo("cpu=2");
        String another = slurm.submit("-A geo -n 4 --hold");
        slurm.run("scontrol release " + another);
        await().during(Duration.ofSeconds(6))
                .atMost(Duration.ofSeconds(20))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> slurm.job(another, "%T").equals("PENDING"));
    }

    @ParameterizedTest
    @CsvSource({"hold,PENDING JobHeldAdmin,RUNNING", "cancel,CANCELLED,CANCELLED"})
    void aQuotaErrorLowersTheCeilingAndStopsOnlyTheJobThatCanNeverFitUntilAReset(
            String onQuota, String afterError, String afterReset) {
        configure("partitions: cloud, maxWorkers: 16, idleMinutes: 0, onQuota: " + onQuota);
        SlurmLab.eventually(() -> assertThat(look().resize().machines()).isEqualTo(1));
        slurm.awaitRunning(slurm.submit("-A geo -n 4 -w cloud-dy-c5-1"));
        String wide = slurm.submit("-A geo -n 8 --begin now+1hour");
        String narrow = slurm.submit("-A geo -n 4 --begin now+1hour");
        refuse("InsufficientInstanceCapacity", "cloud-dy-c5-2");
        assertThat(look().resize().maxWorkers()).isEqualTo(16);
        stack.newMail();

        refuse("VcpuLimitExceeded", "cloud-dy-c5-2");
        try (PackagedFunction function = stack.packagedFunction()) {
            assertThat(function.invoke(DeployedStack.eventFile("resize.json"))
                            .at("/status/resize/maxWorkers")
                            .asInt())
                    .isEqualTo(4);
            assertThat(function.log()).contains("\"MaxWorkers\":4");
        }

        assertThat(slurm.job(wide, "%T %r")).startsWith(afterError);
        assertThat(slurm.job(narrow, "%T %r")).isEqualTo("PENDING BeginTime");
        assertThat(stack.newMail())
                .filteredOn(mail -> mail.text().contains("Job " + wide + " of news"))
                .extracting(Mail::to)
                .containsExactlyInAnyOrder("admin@example.org", "lee@example.org");
        assertThat(stack.commandLine("Administrator", "resize reset --json")
                        .json()
                        .at("/resize/maxWorkers")
                        .asInt())
                .isEqualTo(16);
        slurm.shell("scontrol update job=" + wide + " StartTime=now");
        slurm.awaitJob(wide, "%T", afterReset);
    }

    @Test
    void besideAJointCeilingAQuotaHoldsOnlyThatPartitionsJobsAndAtSizeZeroCancelsNone() {
        configure("partitions: [cloud, other], maxWorkers: 16, onQuota: cancel");
        look();
        String refused = slurm.submit("-A geo -n 4 -p other --begin now+1hour");
        String unaffected = slurm.submit("-A geo -n 8 --begin now+1hour");
        refuse("VcpuLimitExceeded", "other-dy-c5-7");

        assertThat(look().resize().lowered()).containsExactly(entry("other", 0L));
        assertThat(List.of(slurm.job(refused, "%r"), slurm.job(unaffected, "%r")))
                .containsExactly("JobHeldAdmin", "BeginTime");
        stack.run(Instant.now());
        assertThat(slurm.run("squeue -h -j " + refused + " -O admin_comment:")).contains("an AWS quota has lowered");

        slurm.run("for p in cloud other; do scontrol update partition=$p state=INACTIVE; done");
        look();
        slurm.run("for p in cloud other; do scontrol update partition=$p state=UP; done");
        assertThat(look().resize().lowered()).isEmpty();
        assertThat(slurm.job(refused, "%r")).isNotEqualTo("JobHeldAdmin");
    }

    @ParameterizedTest
    @CsvSource({
        "slurm_resume.events,slurm_resume.log,MaxSpotInstanceCountExceeded,quota of Spot vCPUs",
        "clustermgtd.events,clustermgtd,VolumeLimitExceeded,quota of EBS storage"
    })
    void aQuotaThatOnlyTheLogNamesLowersTheCeilingAndIsNamedUntilAReset(
            String events, String log, String code, String quota) {
        configure("partitions: other, maxWorkers: 8");
        look();
        slurm.run("""
           now=$(env -u TZ date '+%%F %%T,%%3N')
           echo "$now - [slurm_plugin.fleet_manager:create_fleet] - INFO - Launching instances with create_fleet API. Parameters: {'LaunchTemplateName': 'resize-other-c5'}
           $now - [slurm_plugin.fleet_manager:_launch_instances] - ERROR - Error in CreateFleet request (1): %s - No." >../log/%s
           """.formatted(code, log));
        refuse("InsufficientInstanceCapacity", "other-dy-c5-7", events);

        assertThat(look().resize().lowered()).containsExactly(entry("other", 0L));
        slurm.run("rm ../log/" + events);
        assertThat(look().problems())
                .anySatisfy(problem -> assertThat(problem.message()).contains(quota));
    }

    @Test
    void terminationClosesPartitionsAndAResetReopensOnlyWhatWeClosed() {
        configure("partitions: [cloud, other], maxWorkers: 16, closeAfterHours: 1");
        look();
        stack.letTimePass(Duration.ofMinutes(61));
        look();
        assertThat(slurm.run("sinfo -h -o '%R %a' | sort -u").lines()).containsExactly("cloud down", "other down");

        slurm.run("scontrol update partition=other state=INACTIVE");
        stack.configure(yaml("partitions: [cloud, other], maxWorkers: 16, closeAfterHours: 9"), BUDGETS);
        stack.commandLine("Administrator", "resize reset").output();
        String states = slurm.run("sinfo -h -o '%R %a' | sort -u; scontrol update partition=other state=UP");
        assertThat(states.lines()).containsExactly("cloud up", "other inactive");
    }

    @Test
    void aCeilingOfPartOfAMachineIsRefusedAndASitesOwnQosIsNotTakenOver() {
        configure("partitions: cloud, maxWorkers: 14");
        assertThat(look().problems())
                .anySatisfy(problem -> assertThat(problem.message()).contains("write 12 or 16"));

        slurm.run("scontrol update partition=other qos=roomy");
        configure("partitions: other, maxWorkers: 4");
        List<Problem> problems = look().problems();
        assertThat(slurm.run("scontrol -o show partition other; scontrol update partition=other qos="))
                .contains("QoS=roomy");
        assertThat(problems).extracting(Problem::title).contains("Partition other has no ceiling");
    }

    private static String yaml(String resize) {
        return """
                mode: enforce
                budgets: budgets.csv
                corePrice: {usdPerWeek: 10}
                costs: {costExplorer: {tag: BusinessUnit}}
                cluster: {transport: ssm, cpusPerCore: 1}
                mail: {from: hpc@example.org, admin: admin@example.org}
                """ + "resize: {" + resize + "}\n";
    }

    private void configure(String resize) {
        stack.configure(yaml(resize), BUDGETS);
    }

    private CycleStatus look() {
        return stack.answer(DeployedStack.event(DeployedStack.eventFile("resize.json")))
                .toStatus();
    }

    /** Adds a line to the file in which ParallelCluster notes machines that failed to start. */
    private static void refuse(String code, String node) {
        refuse(code, node, "slurm_resume.events");
    }

    private static void refuse(String code, String node, String events) {
        slurm.run("echo '{\"datetime\": \"" + Instant.now()
                + "\", \"cluster-name\": \"resize\", \"event-type\": \"node-launch-failure-count\", \"detail\": {\"count\": 1, \"error-details\": {\""
                + code + "\": {\"count\": 1, \"nodes\": [{\"name\": \"" + node
                + "\"}]}}}}' >>../log/" + events);
    }
}
