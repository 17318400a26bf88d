package hpcbudget.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PlatformTest {
    private static final Fix CEILING = Fix.of(Remedy.BIND_CEILING)
            .command("sacctmgr -i add qos top")
            .setting("AccountingStorageEnforce", "limits,qos")
            .partition("gpu", "QOS", "top");

    @Test
    void pcsIsToldThroughItsOwnCommandsWhichKeepItsOtherSettings() {
        assertThat(new Pcs("hpc").describe(CEILING)).endsWith("""
            sacctmgr -i add qos top
            settings=$(aws pcs get-cluster --cluster-identifier hpc --output json --query '{slurmCustomSettings: [\
            cluster.slurmConfiguration.slurmCustomSettings[?parameterName != `"AccountingStorageEnforce"`], \
            {parameterName: `"AccountingStorageEnforce"`, parameterValue: `"limits,qos"`}][]}') &&
            aws pcs update-cluster --cluster-identifier hpc --slurm-configuration "$settings"
            # PCS takes one update at a time. Wait until that one has ended.
            settings=$(aws pcs get-queue --cluster-identifier hpc --queue-identifier gpu --output json --query '{slurmCustomSettings: [\
            queue.slurmConfiguration.slurmCustomSettings[?parameterName != `"QOS"`], \
            {parameterName: `"QOS"`, parameterValue: `"top"`}][]}') &&
            aws pcs update-queue --cluster-identifier hpc --queue-identifier gpu --slurm-configuration "$settings"
            """);
    }

    @Test
    void pcsGetsTheLeastDefaultMemoryForTheWholeCluster() {
        Fix fix = Fix.of(Remedy.DEFAULT_MEMORY)
                .partition("big", "DefMemPerCPU", "16000")
                .partition("small", "DefMemPerCPU", "2000");

        assertThat(new Pcs("hpc").describe(fix))
                .contains("update-cluster", "\"2000\"")
                .doesNotContain("update-queue", "16000");
    }

    @Test
    void pcsIsNotGivenASettingThatItRefuses() {
        Fix fix = Fix.of(Remedy.COUNT_MINUTES).setting("PriorityType", "priority/multifactor");

        assertThat(new Pcs("hpc").describe(fix)).contains("PCS has no setting").doesNotContain("aws pcs");
    }

    @Test
    void plainSlurmGetsLinesOfSlurmConf() {
        assertThat(new PlainSlurm().describe(CEILING)).endsWith("""
            sacctmgr -i add qos top
            # In slurm.conf, in place of any line for the same setting:
            AccountingStorageEnforce=limits,qos
            # In slurm.conf, on the line PartitionName=gpu:
            QOS=top
            # Then give every node the new file, and run scontrol reconfigure.
            """);
    }
}
