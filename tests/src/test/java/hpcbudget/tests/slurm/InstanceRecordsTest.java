package hpcbudget.tests.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.NodeInstance;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.machine.MeterRules;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.slurm.HeadNode;
import hpcbudget.slurm.LocalTransport;
import hpcbudget.slurm.Transport;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import hpcbudget.tests.lab.SynthesizedStack;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a real Slurm says of the instances behind its nodes. */
class InstanceRecordsTest {
    private static SlurmLab slurm;
    private static HeadNode headNode;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab("""
                NodeName=cpu-st-c5-1 Port=@P10@ CPUs=2 RealMemory=7000
                NodeName=cpu-dy-c5-1 Port=@P20@ CPUs=2 RealMemory=7000 State=CLOUD
                PartitionName=cpu Nodes=ALL Default=YES DefaultTime=10
                """, "SuspendTime=600\nSuspendExcNodes=cpu-st-c5-1");
        headNode = new HeadNode(new LocalTransport(slurm.environment()));
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @Test
    void bootAndIdleTimesAreSlurmsUnlessTheyAreGiven() {
        Optional<ClusterSnapshot> cluster = Optional.of(headNode.observe());

        assertThat(new MeterRules(Optional.empty(), Optional.empty()).on(cluster))
                .isEqualTo(new MeterRules.Margins(Duration.ofSeconds(40), Duration.ofSeconds(605)));
        assertThat(new MeterRules(Optional.of(Duration.ofMinutes(4)), Optional.empty())
                        .on(cluster)
                        .boot())
                .isEqualTo(Duration.ofMinutes(4));
    }

    @Test
    void theLogNamesNodesInEitherLayoutButAJobsOwnTextDoesNot() {
        Shell.write(slurm.folder().resolve("log/slurm_resume.log"), """
        2023-06-28 15:50:48,130 - [slurm_plugin.instance_manager:_update_slurm_node_addrs] - INFO - Nodes are now configured with instances: (x2) \
        ["('cpu-dy-c5-7', EC2Instance(id='i-00000007', private_ip='10.0.0.7'))", "('cpu-dy-c5-8', EC2Instance(id='i-00000008', private_ip='10.0.0.8'))"]
        2024-11-14 14:15:29,526 - 13114 - [slurm_plugin.resume:main] - INFO - Slurm Resume File content: {'jobs': [{'extra': \
        "Nodes are now configured with instances ('cpu-dy-c5-1', EC2Instance(id='i-00000009'"}]}
        """);
        Shell.write(slurm.folder().resolve("log/clustermgtd"), """
        2024-11-14 14:15:31,002 - 812 - [slurm_plugin.instance_manager:_update_slurm_node_addrs] - INFO - Nodes are now configured with instances (x1) \
        ["('cpu-st-c5-1', EC2Instance(id='i-00000001', private_ip='10.0.0.1'))"]
        """);
        Map<String, String> environment = new HashMap<>(slurm.environment());
        environment.put(
                "HPCBUDGET_RESUME_EVENTS",
                slurm.folder().resolve("log/slurm_resume.events").toString());

        assertThat(new HeadNode(new LocalTransport(environment)).instancesSince(Instant.now()))
                .filteredOn(record -> record.instance().startsWith("i-0000"))
                .extracting(NodeInstance::node, NodeInstance::instance)
                .containsExactly(
                        tuple("cpu-dy-c5-7", "i-00000007"),
                        tuple("cpu-dy-c5-8", "i-00000008"),
                        tuple("cpu-st-c5-1", "i-00000001"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"instances", "instances yesterday", "instances 1 2"})
    void theHeadNodeTakesOnlyATime(String line) {
        assertThatThrownBy(() -> new LocalTransport(slurm.environment())
                        .run(Transport.Verb.OBSERVE, ("hpcbudget 1\n" + line + "\nend\n").getBytes(UTF_8)))
                .hasMessageContaining("no valid instances line");
    }

    @Test
    @Tag("slow")
    void aMachineThatCameAndWentUnseenIsCountedFromSlurmsRecord() {
        Instant before = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        slurm.run("scontrol update node=cpu-dy-c5-1 state=power_up");
        slurm.eventually("sinfo -h -n cpu-dy-c5-1 -o %T | grep -cE '^idle#?$' || true", "1");
        slurm.run("scontrol update node=cpu-dy-c5-1 InstanceId=i-0aaaaaaaa InstanceType=c5.xlarge");
        SlurmLab.eventually(() -> assertThat(headNode.instancesSince(before))
                .anyMatch(record -> record.instance().equals("i-0aaaaaaaa")
                        && record.start().isPresent()
                        && record.end().isEmpty()));
        assertThat(headNode.instancesSince(Instant.now().plusSeconds(2)))
                .as("a long-lived instance is still named by its node")
                .filteredOn(record -> record.instance().equals("i-0aaaaaaaa"))
                .extracting(NodeInstance::node, NodeInstance::start)
                .containsExactly(tuple("cpu-dy-c5-1", Optional.empty()));
        slurm.run("scontrol update node=cpu-dy-c5-1 state=power_down_force");
        SlurmLab.eventually(() -> assertThat(headNode.instancesSince(before))
                .anyMatch(record -> record.end().isPresent()));

        try (DeployedStack stack = new DeployedStack(new SynthesizedStack("records", slurm.folder()))) {
            stack.configure("cluster: {transport: ssm, cpusPerCore: 1}\nmachines: {ec2: {}}", "");
            stack.prices.price("c5.xlarge", "0.1920000000");
            stack.run(stack.now());

            assertThat(Repositories.reading(stack.store(stack::now))
                            .machines()
                            .on(new DateRange(DateRange.dayOf(before), DateRange.dayOf(stack.now()))))
                    .singleElement()
                    .satisfies(machine -> {
                        assertThat(machine.pool()).isEqualTo(new NodePool("cpu", "c5", "c5.xlarge"));
                        assertThat(machine.meterable()).isTrue();
                        assertThat(machine.price().latest()).contains(new Money(192_000));
                        assertThat(List.of(
                                        before.getEpochSecond(),
                                        machine.start().second(),
                                        machine.end().second() - 1,
                                        stack.now().getEpochSecond()))
                                .isSorted();
                    });
        }
    }
}
