package hpcbudget.tests.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.cluster.Fleet;
import hpcbudget.slurm.HeadNode;
import hpcbudget.slurm.LocalTransport;
import hpcbudget.tests.lab.SlurmLab;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Only nodes that Slurm itself may power down are ever removed. */
class NodeSetsOnSlurmTest {
    private static final String NODES = """
        NodeName=c1 Port=@P20@ CPUs=4 State=CLOUD
        NodeName=c2 Port=@P21@ CPUs=4 State=CLOUD Feature=kept
        NodeName=c3 Port=@P22@ CPUs=4 State=CLOUD
        NodeName=c4 Port=@P23@ CPUs=4 State=CLOUD
        NodeSet=by_name Nodes=c1
        nodeset=by_feature feature=kept
        PartitionName=cloud Nodes=c[1-4] Default=YES
        PartitionName=login Nodes=c3
        """;

    @Test
    @Tag("slow")
    void nodesThatANodeSetOrAPartitionExemptsAreNotRemovable() {
        try (SlurmLab slurm = new SlurmLab(
                NODES, "SuspendTime=3000\nSuspendExcNodes=by_name,by_feature\nSuspendExcParts=login\nDefMemPerCPU=")) {
            slurm.run("scontrol update nodename=c[1-4] state=power_up");
            slurm.eventually("scontrol -o show node | grep -c 'State=IDLE+CLOUD ' || true", "4");

            assertThat(new HeadNode(new LocalTransport(slurm.environment()))
                            .observe()
                            .fleet()
                            .machines())
                    .filteredOn(Fleet.NodeState::removable)
                    .extracting(machine -> machine.node().name())
                    .containsExactly("c4");
        }
    }
}
