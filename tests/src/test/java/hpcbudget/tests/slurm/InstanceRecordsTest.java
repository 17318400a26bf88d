package hpcbudget.tests.slurm;

import static org.assertj.core.api.Assertions.assertThat;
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
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.SlurmLab;
import hpcbudget.tests.lab.SynthesizedStack;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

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
