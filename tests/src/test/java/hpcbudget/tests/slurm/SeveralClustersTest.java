package hpcbudget.tests.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.SlurmLab;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One budget over two real Slurms. */
class SeveralClustersTest {
    private static final String NODES = """
            NodeName=n1 Port=@P10@ CPUs=16 RealMemory=65536
            PartitionName=main Nodes=n1 Default=YES DefaultTime=10
            """;
    private static final String SETTINGS =
            "AccountingStorageEnforce=associations,limits,qos,safe\nPreemptType=preempt/qos\nPreemptMode=REQUEUE\nPriorityWeightQOS=1000\nClusterName=";

    @TempDir
    private Path folder;

    private SlurmLab cpu;
    private SlurmLab gpu;
    private CliSandbox site;

    @BeforeEach
    void startTheFirst() {
        cpu = new SlurmLab(NODES, SETTINGS + "cpu");
        cpu.addAccounts("geo");
        site = new CliSandbox(folder, cpu.environment());
    }

    @AfterEach
    void stopBoth() {
        if (gpu != null) {
            gpu.close();
        }
        cpu.close();
    }

    @Test
    void ofTwoJobsThatEachFitExactlyOneStartsAndTheOtherFollowsWhereverItWaits() {
        startTheSecond("");
        configure(entry("cpu", cpu, ""), entry("gpu", gpu, ""));
        leaveTenHours();
        assertThat(List.of(minutes(cpu), minutes(gpu))).containsExactly(300L, 300L);
        String first = cpu.submit("-A geo -t 6:00:00");
        String second = gpu.submit("-A geo -t 6:00:00");
        cpu.awaitPending(first, "AssocGrpCPUMinutesLimit");
        gpu.awaitPending(second, "AssocGrpCPUMinutesLimit");
        assertThat(second).isEqualTo(first);

        cycle();
        cpu.awaitRunning(first);
        cycle();
        await().during(Duration.ofSeconds(5)).until(() -> gpu.job(second, "%T").equals("PENDING"));
        assertThat(minutes(cpu) + minutes(gpu)).isBetween(590L, 600L);
        assertThat(site.run("explain " + second).output())
                .contains("on all clusters together", "move enough of that to gpu");
        assertThat(gpu.asUser(gpu.folder().resolve("hpcbudget/mybalance").toString())
                        .output())
                .containsSubsequence("Balance", "On cpu", "a share of", "On gpu", "a share of");

        cpu.cancelAll();
        cycle();
        gpu.awaitRunning(second);
    }

    @Test
    void whileOneIsStoppedTheOtherGoesOnAndOnItsReturnEachJobIsChargedOnce() {
        startTheSecond("");
        configure(entry("cpu", cpu, ""), entry("gpu", gpu, ""));
        leaveTenHours();
        String before = gpu.runBriefly("-A geo").get(0);
        cycle();
        long kept = minutes(gpu);
        gpu.runBriefly("-A geo");
        gpu.stopController();

        site.run("adjust geo 10 --reason top-up");
        JsonNode status = JsonHttp.parse(site.run("run --json").out());
        assertThat(status.get("clusters").findValuesAsText("state")).containsExactly("enforced", "unreachable");
        assertThat(minutes(cpu)).isBetween(1195 - kept, 1200 - kept);
        cpu.runBriefly("-A geo -t 14:00:00");
        assertThat(site.mail())
                .filteredOn(mail -> mail.text().contains("keeps its last shares"))
                .hasSize(1);

        gpu.startController();
        cycle();
        cycle();
        assertRecordedAsSlurmHasIt("gpu", gpu);
        assertRecordedAsSlurmHasIt("cpu", cpu);
        assertThat(site.run("cost " + before).err()).contains("cpu, gpu");
    }

    /** The steps are those of docs/clusters.md. */
    @Test
    void aClusterIsReplacedWithoutDrainingAndLosesNoJob() {
        site.write("hpcbudget.yaml", site("cluster: {transport: local, cpusPerCore: 1}"));
        leaveTenHours();
        cpu.runBriefly("-A geo");
        String lastOnOld = cpu.submit("-A geo -t 6:00:00");
        cpu.awaitRunning(lastOnOld);
        cycle();

        startTheSecond("");
        configure(entry("old", cpu, ""), entry("new", gpu, ""));
        cycle();
        site.run("clusters retire old --reason replaced").output();
        cpu.awaitPending(cpu.submit("-A geo"), "AssocGrpCPUMinutesLimit");
        gpu.awaitRunning(gpu.submit("-A geo -t 3:50:00"));
        gpu.awaitPending(gpu.submit("-A geo -t 1:00:00"), "AssocGrpCPUMinutesLimit");
        assertThat(cpu.job(lastOnOld, "%T")).isEqualTo("RUNNING");

        cpu.cancelAll();
        cpu.awaitAccounting();
        cycle();
        configure(entry("new", gpu, ""));
        assertThat(cycle().get("problems")).isEmpty();
        assertRecordedAsSlurmHasIt("old", cpu);
        assertThat(minutes(gpu)).isBetween(595L, 600L);
    }

    @Test
    void clustersThatShareASlurmdbdHaveTheirOwnLimitsCeilingsAndWaysOut() {
        startTheSecond(
                "\n" + cpu.run("grep -E '^(AuthInfo|AccountingStoragePort|AccountingStoragePass)=' $SLURM_CONF"));
        configure(
                entry("cpu", cpu, ", resize: {partitions: [main], maxWorkers: 16}"),
                entry("gpu", gpu, ", resize: {partitions: [main], maxWorkers: 32}"));
        leaveTenHours();
        cpu.runBriefly("-A geo");
        gpu.runBriefly("-A geo", "-A geo");
        cycle();

        assertThat(cycle().get("changes")).isEmpty();
        assertThat(cpu.run("sacctmgr -nP show qos format=name,grptres"))
                .contains("hpcbudget-ceiling-cpu|node=1", "hpcbudget-ceiling-gpu|node=2");
        assertRecordedAsSlurmHasIt("cpu", cpu);
        assertRecordedAsSlurmHasIt("gpu", gpu);

        cpu.run(cpu.folder().resolve("hpcbudget/head-node") + " restore");
        assertThat(cpu.run("sacctmgr -nP show assoc cluster=cpu account=geo user= format=grptres,grptresmins,qos"))
                .isEqualTo("||normal");
        assertThat(cpu.run("sacctmgr -nP show qos base-4 format=preempt")).isEqualTo("b2x-4");
        cycle();
        assertThat(minutes(gpu)).isBetween(595L, 600L);

        site.run("release --cluster gpu --reason test").output();
        assertThat(cpu.run("sacctmgr -nP show qos format=name")).isEqualTo("normal");
    }

    private void startTheSecond(String settings) {
        gpu = new SlurmLab(NODES, SETTINGS + "gpu" + settings);
        gpu.run("sacctmgr -i add account geo cluster=gpu && sacctmgr -i add user " + SlurmLab.USER
                + " account=geo cluster=gpu");
    }

    private static String entry(String name, SlurmLab slurm, String more) {
        return "{name: " + name + ", transport: local, cpusPerCore: 1, slurmConf: "
                + slurm.environment().get("SLURM_CONF") + more + "}";
    }

    private void configure(String... clusters) {
        site.write("hpcbudget.yaml", site("clusters: [" + String.join(", ", clusters) + "]"));
    }

    private static String site(String clusters) {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        return """
            mode: enforce
            mail: {from: hpc@example.org, admin: admin@example.org}
            allocations: [{group: geo, cores: 4, burst: 2, start: %s, end: %s}]
            """.formatted(today, today.plusYears(1)) + clusters;
    }

    private void leaveTenHours() {
        site.run("adjust geo "
                        + (10 - cycle().at("/groups/0/allocation/balance").asLong()) + " --reason test")
                .output();
    }

    private JsonNode cycle() {
        return site.json("run");
    }

    private static long minutes(SlurmLab slurm) {
        return Long.parseLong(slurm.run(
                        "sacctmgr -nP show assoc cluster=$(sed -n 's/^ClusterName=//p' $SLURM_CONF) account=geo user= format=grptresmins")
                .replace("cpu=", ""));
    }

    private void assertRecordedAsSlurmHasIt(String name, SlurmLab slurm) {
        List<Long> ran = slurm.run("sacct -aXnP -S now-1hours -o cputimeraw")
                .lines()
                .map(Long::valueOf)
                .filter(seconds -> seconds > 0)
                .toList();
        JsonNode usage = site.json("usage --by job --cluster " + name);

        assertThat(usage.get("rows")).isNotEmpty().hasSameSizeAs(ran);
        assertThat(usage.get("coreHours").asDouble() * 3600)
                .isCloseTo((double) ran.stream().mapToLong(seconds -> seconds).sum(), within(0.1));
    }
}
