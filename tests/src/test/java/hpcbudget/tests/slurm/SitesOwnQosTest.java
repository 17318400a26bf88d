package hpcbudget.tests.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.SlurmLab;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the site has made of hpcbudget's QOS survives cycles, a release and a restore, and Slurm starts afterwards. */
@Tag("slow")
class SitesOwnQosTest {
    private final SlurmLab slurm = new SlurmLab("""
    NodeName=n1 Port=@P10@ Sockets=1 CoresPerSocket=64 ThreadsPerCore=1 RealMemory=65536
    NodeName=c1 Port=@P11@ CPUs=4 State=CLOUD
    PartitionName=main Nodes=n1 Default=YES DefaultTime=10
    PartitionName=cloud Nodes=c1 DefaultTime=10
    """, "");

    @TempDir
    private Path folder;

    @AfterEach
    void stopSlurm() {
        slurm.close();
    }

    @Test
    void theSitesEntryInPreemptStays() {
        slurm.addAccounts("geo");
        site(4).run("run").output();
        slurm.run("sacctmgr -i add qos scavenger && sacctmgr -i modify qos base-4 set preempt+=scavenger");

        assertThat(site(4).json("run").get("changes")).isEmpty();
        assertThat(preempted()).isEqualTo("b2x-4,b3x-4,b4x-4,scavenger");

        slurm.run("sacctmgr -i modify qos base-4 set preempt-=b2x-4");
        site(3).run("run").output();
        assertThat(preempted()).isEqualTo("b2x-4,b3x-4,scavenger");

        slurm.run("sacctmgr -i modify qos base-4 set preempt-=scavenger");
        slurm.awaitRunning(slurm.submit("-A geo -q b2x-4"));
        site(1).run("run").output();
        assertThat(preempted()).isEmpty();
    }

    @Test
    void oneJobBurstsToFourTimesTheAllocation() {
        slurm.addAccounts("geo");
        site(4).run("run").output();

        slurm.awaitPending(slurm.submit("-A geo -q b2x-4 -n 9"), "MaxCpuPerAccount");
        slurm.awaitRunning(slurm.submit("-A geo -q b4x-4 -n 16"));
        slurm.awaitPending(slurm.submit("-A geo -q b3x-4 -n 1"), "AssocGrpCpuLimit");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void slurmRestartsAfterHpcbudgetLetsGo(boolean byRelease) {
        slurm.addAccounts("geo");
        CliSandbox site = site(2);
        site.run("run").output();
        slurm.run("""
    sed -i '/^PartitionName=cloud/d' "$SLURM_CONF"
    echo 'Include queues.conf' >>"$SLURM_CONF"
    echo 'PartitionName=cloud Nodes=c1 DefaultTime=10 qos=hpcbudget-ceiling DenyQos=b2x-4 # qos=base-4' >../etc/queues.conf
    scontrol reconfigure
    """);

        String said = byRelease
                ? site.run("release --reason upgrade --json").output()
                        + site.run("run").output()
                : slurm.run("../hpcbudget/head-node restore");

        assertThat(said).contains("QOS hpcbudget-ceiling", "configuration names it");
        assertThat(slurm.run("sacctmgr -nP show qos format=name,grptres | sort").lines())
                .containsExactly("b2x-4|", "hpcbudget-ceiling|", "normal|");
        slurm.restartController();
        slurm.awaitRunning(slurm.submit("-A geo -n 32"));

        if (byRelease) {
            slurm.run("echo 'PartitionName=cloud Nodes=c1' >../etc/queues.conf && scontrol reconfigure");
            site.run("run").output();
            assertThat(slurm.run("sacctmgr -nP show qos format=name")).isEqualTo("normal");
        }
    }

    private String preempted() {
        return slurm.run("sacctmgr -nP show qos base-4 format=preempt");
    }

    private CliSandbox site(int burst) {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        return new CliSandbox(folder, slurm.environment())
                .write("hpcbudget.yaml", """
    mode: enforce
    cluster: {transport: local, cpusPerCore: 1}
    resize: {partitions: [cloud], maxWorkers: 4}
    allocations: [{group: geo, cores: 4, burst: %d, start: %s, end: %s}]
    """.formatted(burst, today, today.plusYears(1)));
    }
}
