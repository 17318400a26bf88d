package hpcbudget.tests.stack;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.cluster.Pcs;
import hpcbudget.core.common.Problem;
import hpcbudget.core.metering.machine.MachineTime;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.Ec2StandIn;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.PackagedFunction;
import hpcbudget.tests.lab.PcsLoginNode;
import hpcbudget.tests.lab.RunCommandStandIn;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import hpcbudget.tests.lab.SynthesizedStack;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** One stack for a ParallelCluster, a PCS cluster and one on the premises, each a real Slurm, through the real SDK under the synthesized policy. */
@Tag("slow")
class EveryKindOfClusterTest {
    private static final String SITE = """
        mode: enforce
        budgets: budgets.csv
        corePrice: {usdPerWeek: 10}
        costs: {costExplorer: {tag: BusinessUnit}}
        """;
    private static final String CLUSTERS = """
        clusters:
          - {name: cpu, transport: ssm}
          - {name: hpc, kind: pcs, transport: ssm}
          - {name: campus, kind: slurm, transport: ssm, usdPerUnit: 0.02}
        """;
    private static final String BUDGETS = "group,weeklyBudget\nbu1,900\n";
    private static final String MONDAY = "2025-03-10T00:00:00Z";
    private static final String LOGIN = "i-0aaaaaaaaaaaaaaa1";
    private static final String SECOND_LOGIN = "i-0aaaaaaaaaaaaaaa0";
    private static final String COMPUTE = "i-0ccccccccccccccc1";
    private static final String NODE_GROUP = "pcs_c0mpute001";

    private static SlurmLab cpu;
    private static SlurmLab hpc;
    private static SlurmLab campus;
    private static PcsLoginNode login;
    private static SynthesizedStack synthesized;
    private DeployedStack stack;
    private Ec2StandIn.Launched loginInstance;

    @BeforeAll
    static void startSlurm() {
        cpu = new SlurmLab("""
            NodeName=main-st-c5-1 Port=@P10@ CPUs=128 RealMemory=262144
            PartitionName=main Nodes=ALL Default=YES DefaultTime=10
            """, "ClusterName=cpu");
        hpc = new SlurmLab("""
            NodeName=compute-1 Port=@P10@ Sockets=8 CoresPerSocket=1 RealMemory=16000 Feature=compute
            NodeName=login-1 Port=@P20@ Sockets=1 CoresPerSocket=1 RealMemory=8000 Feature=login
            PartitionName=main Nodes=compute-1 Default=YES DefaultTime=10
            PartitionName=login Nodes=login-1 DefaultTime=10
            """, "ClusterName=hpc");
        campus = new SlurmLab("""
            NodeName=n1 Port=@P10@ CPUs=128 RealMemory=262144
            PartitionName=main Nodes=ALL Default=YES DefaultTime=10
            """, "ClusterName=campus");
        labs().forEach(lab -> lab.addAccounts("bu1,bu2"));
        login = new PcsLoginNode(hpc);
        synthesized = SynthesizedStack.withEveryKind("cpu", cpu.folder(), login, campus.folder());
    }

    @AfterAll
    static void stopSlurm() {
        labs().forEach(SlurmLab::close);
    }

    @BeforeEach
    void deploy() {
        labs().forEach(lab -> {
            lab.forgetHpcbudget();
            lab.run("sacctmgr -i modify account where name=bu1,bu2 set GrpTRES=cpu=-1 || true");
        });
        Shell.delete(pcsState());
        stack = new DeployedStack(synthesized);
        loginInstance = stack.startLoginNode(LOGIN, stack.now().minus(Duration.ofHours(2)));
        stack.costs.activate(Pcs.CLUSTER_TAG);
        stack.tagQueue("main", "");
        stack.configure(SITE + CLUSTERS, BUDGETS);
    }

    @AfterEach
    void destroy() {
        stack.close();
    }

    @Test
    void thePackagedFunctionReadsEveryBillAndDividesOneLimitAmongTheClusters() {
        stack.costs.bill("2025-03-04", "750", "BusinessUnit", "bu1");
        billOnPcs("2025-03-05", "600", "BusinessUnit", "bu1");
        stack.costs.bill("2025-03-05", "5000", "BusinessUnit", "bu1", ParallelCluster.CLUSTER_TAG, "another");
        billOnPcs("2025-03-05", "7000", "BusinessUnit", "bu1", Pcs.CLUSTER_TAG, "pcs_an0ther");

        try (PackagedFunction function = stack.packagedFunction()) {
            function.invoke("{\"source\": \"aws.events\", \"time\": \"" + MONDAY + "\"}");
            assertThat(function.log()).contains("\"FailedRuns\":0");
        }

        // $1,350 is half again the budget, which cuts 90 cores to 60.
        assertThat(labs().map(lab -> lab.limits("bu1"))).containsExactly("cpu=20", "cpu=20", "cpu=20");
        assertThat(stack.runCommand.reached()).hasSize(3).contains(LOGIN, SynthesizedStack.HYBRID_NODE);
    }

    @Test
    void aStackGainsClustersAndKeepsItsNameItsResourcesAndItsRecords() {
        SynthesizedStack before = new SynthesizedStack("cpu", cpu.folder());
        assertThat(synthesized.typesByLogicalId()).containsAllEntriesOf(before.typesByLogicalId());
        for (String type : List.of("AWS::DynamoDB::Table", "AWS::S3::Bucket")) {
            assertThat(synthesized.properties(type)).isEqualTo(before.properties(type));
        }
        stack.costs.bill("2025-03-04", "1350", "BusinessUnit", "bu1");
        stack.configure(SITE + "cluster: {transport: ssm}\n", BUDGETS);
        stack.run(MONDAY);
        assertThat(labs().map(lab -> lab.limits("bu1"))).containsExactly("cpu=60", "", "");

        stack.configure(SITE + CLUSTERS, BUDGETS);

        assertThat(failures(stack.run("2025-03-10T01:17:00Z"))).isEmpty();
        assertThat(labs().map(lab -> lab.limits("bu1"))).containsExactly("cpu=20", "cpu=20", "cpu=20");
    }

    @Test
    void commandsCanGoToNoOtherMachine() {
        stack.knowInstance(COMPUTE, Map.of(Pcs.CLUSTER_TAG, PcsLoginNode.CLUSTER_ID, Pcs.NODE_GROUP_TAG, NODE_GROUP));
        stack.knowInstance(
                "i-0ddddddddddddddd1",
                Map.of(ParallelCluster.CLUSTER_TAG, "another", ParallelCluster.NODE_TYPE_TAG, "HeadNode"));
        String document = synthesized.environment().get("HPCBUDGET_DOCUMENT").split(",", -1)[0];

        for (String instance : List.of(COMPUTE, "i-0ddddddddddddddd1", "mi-0fffffffffffffff0")) {
            assertThatThrownBy(() -> stack.functionClients()
                            .ssm()
                            .sendCommand(
                                    request -> request.documentName(document).instanceIds(instance)))
                    .hasMessageContaining("may not ssm:SendCommand")
                    .hasMessageContaining(instance);
        }
        assertThat(stack.newDenials()).hasSize(3);
    }

    @Test
    void aLoginNodeIsReplacedAndTheWayOutStillWorks() {
        hpc.run("sacctmgr -i modify account where name=bu1 set GrpTRES=cpu=500");
        stack.run(MONDAY);
        loginInstance.terminate(stack.now());

        assertThat(failures(stack.run("2025-03-10T01:17:00Z")))
                .singleElement()
                .asString()
                .contains("No login node of cluster hpc is running", PcsLoginNode.GROUP_ID);
        assertThat(hpc.limits("bu1")).isEqualTo("cpu=30");

        Shell.delete(pcsState());
        stack.startLoginNode(SECOND_LOGIN, stack.now().minusSeconds(60));
        assertThat(failures(stack.run("2025-03-10T02:17:00Z"))).isEmpty();

        RunCommandStandIn.execute("#!/bin/sh\n" + pcsState().resolve("head-node") + " restore")
                .output();
        assertThat(labs().map(lab -> lab.limits("bu1"))).containsExactly("cpu=30", "cpu=500", "cpu=30");
    }

    @Test
    void theOldestLoginNodeThatAnswersTakesTheCommands() {
        stack.startLoginNode(SECOND_LOGIN, stack.now().minusSeconds(60));
        stack.run(MONDAY);
        assertThat(stack.runCommand.reached()).doesNotContain(SECOND_LOGIN);

        stack.runCommand.agent(LOGIN, RunCommandStandIn.Agent.STOPPED);

        assertThat(failures(stack.run("2025-03-10T01:17:00Z"))).isEmpty();
        assertThat(stack.runCommand.reached()).contains(SECOND_LOGIN);
    }

    @Test
    void aClusterThatTheStackLacksIsNamedAndTheOthersGoOn() {
        stack.configure(SITE + CLUSTERS + "  - {name: gpu, transport: ssm}\n", BUDGETS);

        assertThat(failures(stack.run(MONDAY)))
                .singleElement()
                .asString()
                .contains("no rights to a cluster gpu", "-c clusters=");
        assertThat(labs().map(lab -> lab.limits("bu1"))).doesNotContain("");
    }

    @Test
    void theBillIsNotReadInPartForWantOfAPcsId() {
        String renamed = CLUSTERS.replace("name: hpc, kind: pcs, transport: ssm", "name: old, kind: pcs");
        stack.configure(SITE + renamed, BUDGETS);
        billOnPcs("2025-03-05", "1350", "BusinessUnit", "bu1");
        assertThat(failures(stack.run(MONDAY)))
                .anyMatch(text -> text.contains("does not have old") && text.contains("earlierClusters"));

        stack.configure(
                SITE.replace("BusinessUnit", "BusinessUnit, earlierClusters: [" + PcsLoginNode.CLUSTER_ID + "]")
                        + renamed,
                BUDGETS);

        assertThat(failures(stack.run("2025-03-10T01:17:00Z"))).isEmpty();
        assertThat(List.of(cpu.limits("bu1"), campus.limits("bu1"))).containsExactly("cpu=30", "cpu=30");
    }

    @Test
    void theDoctorGivesEachClusterItsOwnKindOfFix() {
        labs().forEach(lab -> lab.configure("AccountingStorageEnforce", "associations"));

        try {
            List<String> fixes = stack.doctor().stream()
                    .flatMap(check -> check.problems().stream())
                    .map(Problem::fix)
                    .filter(fix -> fix.contains("AccountingStorageEnforce"))
                    .toList();

            assertThat(fixes)
                    .anyMatch(fix -> fix.contains("pcluster update-cluster"))
                    .anyMatch(fix ->
                            fix.contains("aws pcs update-cluster --cluster-identifier " + PcsLoginNode.CLUSTER_ID))
                    .anyMatch(fix -> fix.contains("\nAccountingStorageEnforce=associations,limits"));
        } finally {
            labs().forEach(lab -> lab.configure("AccountingStorageEnforce", "associations,limits,qos"));
        }
    }

    @Test
    void theDoctorSaysWhichNodeIsNotInSsm() {
        stack.runCommand.agent(LOGIN, RunCommandStandIn.Agent.ASLEEP);
        stack.runCommand.agent(SynthesizedStack.HYBRID_NODE, RunCommandStandIn.Agent.ASLEEP);

        Map<String, String> found = stack.doctor().stream()
                .filter(check -> check.name().endsWith("is in SSM"))
                .collect(toMap(Check::name, check -> check.problems().toString()));

        assertThat(found.get("The head node of cpu is in SSM")).isEqualTo("[]");
        assertThat(found.get("The login node of hpc is in SSM"))
                .contains(LOGIN, "attach-role-policy")
                .doesNotContain("pcluster");
        assertThat(found.get("The hybrid node of campus is in SSM")).contains("hybrid activation");
    }

    @Test
    void machinesOfPcsAreMeteredAndItsLoginNodeIsNot() {
        stack.configure(SITE + CLUSTERS + "machines: {ec2: {}}\n", BUDGETS);
        stack.prices.price("c5.4xlarge", "0.7680000000");
        stack.prices.volumePrice("gp3", "0.0880000000");
        Instant started = stack.now().minusSeconds(900).truncatedTo(ChronoUnit.SECONDS);
        stack.instances.launchOnPcs(COMPUTE, PcsLoginNode.CLUSTER_ID, NODE_GROUP, "c5.4xlarge", started);
        stack.instances.launchOnPcs("i-0eeeeeeeeeeeeeee1", "pcs_an0ther", NODE_GROUP, "c5.4xlarge", started);
        hpc.run("scontrol update node=compute-1 InstanceId=" + COMPUTE + "; scontrol update node=login-1 InstanceId="
                + LOGIN);
        for (String id : List.of(COMPUTE, LOGIN, "i-0eeeeeeeeeeeeeee1")) {
            stack.answer(DeployedStack.event("""
                {"source": "aws.ec2", "time": "%s", "detail": {"instance-id": "%s", "state": "running"}}""".formatted(started, id)));
        }

        assertThat(failures(stack.run(stack.now()))).isEmpty();

        Repositories store = Repositories.reading(stack.store(stack::now));
        assertThat(store.machines().running()).singleElement().satisfies(machine -> {
            assertThat(List.of(machine.instance(), machine.cluster(), machine.node()))
                    .containsExactly(COMPUTE, "hpc", "compute-1");
            assertThat(machine.pool()).isEqualTo(new NodePool("main", NODE_GROUP, "c5.4xlarge"));
            assertThat(machine.start()).isEqualTo(MachineTime.exact(started));
            assertThat(machine.meterable()).isTrue();
        });
    }

    @Test
    void untaggedCostGoesToWhoeverRanOnThatClusterThoughTheQueuesShareAName() {
        stack.configure(SITE.replace("BusinessUnit}", "BusinessUnit}, split: jobs") + CLUSTERS, BUDGETS + "bu2,900\n");
        stack.costs.activate(
                ParallelCluster.QUEUE_TAG,
                ParallelCluster.RESOURCE_TAG,
                ParallelCluster.NODE_TYPE_TAG,
                Pcs.NODE_GROUP_TAG);
        // The jobs stay in the labs, so they come after the days that other tests read.
        Instant tuesday = Instant.parse("2025-04-08T10:00:00Z");
        cpu.copyJob(cpu.runBriefly("-A bu1").get(0), 1, tuesday);
        hpc.copyJob(hpc.runBriefly("-A bu2").get(0), 1, tuesday);
        campus.copyJob(campus.runBriefly("-A bu1").get(0), 1, tuesday);
        stack.costs.bill("2025-04-08", "40", ParallelCluster.QUEUE_TAG, "main", ParallelCluster.RESOURCE_TAG, "c5");
        billOnPcs("2025-04-08", "25", Pcs.NODE_GROUP_TAG, NODE_GROUP);
        billOnPcs("2025-04-08", "3", Pcs.NODE_GROUP_TAG, PcsLoginNode.GROUP_ID);

        assertThat(failures(stack.run("2025-04-14T00:00:00Z"))).isEmpty();

        JsonNode status =
                JsonHttp.parse(stack.commandLine("Reader", "status --json").output());
        assertThat(JsonHttp.each(status.get("groups"))
                        .map(group -> group.get("name").asText() + " "
                                + group.get("cost").asDouble()))
                .containsExactly("bu1 40.02", "bu2 25.0");
    }

    private void billOnPcs(String day, String dollars, String... pairs) {
        stack.costs.bill(
                day,
                dollars,
                Stream.concat(
                                Stream.of(ParallelCluster.CLUSTER_TAG, "", Pcs.CLUSTER_TAG, PcsLoginNode.CLUSTER_ID),
                                Stream.of(pairs))
                        .toArray(String[]::new));
    }

    private static List<String> failures(CycleStatus status) {
        return status.problems().stream()
                .filter(Problem::failure)
                .map(Problem::message)
                .toList();
    }

    private static Path pcsState() {
        return login.sharedFolder().resolve("hpcbudget-hpc");
    }

    private static Stream<SlurmLab> labs() {
        return Stream.of(cpu, hpc, campus);
    }
}
