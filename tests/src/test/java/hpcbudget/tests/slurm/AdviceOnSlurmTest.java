package hpcbudget.tests.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.core.cluster.ClusterKind;
import hpcbudget.core.cluster.Remedy;
import hpcbudget.core.cluster.check.QueueAccessCheck;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.Mode;
import hpcbudget.tests.lab.BudgetedLab;
import hpcbudget.tests.lab.SlurmLab;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pastes what the doctor and {@code rates suggest} print into a real Slurm, restarts it, and runs jobs. */
@Tag("slow")
class AdviceOnSlurmTest {
    /** As ParallelCluster leaves it, with a priority flag and a licence of the site's own. */
    private static final String DEFAULTS = """
        AccountingStorageEnforce=
        AccountingStorageTRES=license/matlab
        Licenses=matlab:2
        SelectTypeParameters=CR_CPU
        DefMemPerCPU=
        PriorityFlags=SMALL_RELATIVE_TO_TIME
        """;

    private static final String NODES = BudgetedLab.NODES.replace(" DefaultTime=60", "");

    @TempDir
    private Path folder;

    private final Set<Remedy> applied = EnumSet.noneOf(Remedy.class);
    private final Set<String> pasted = new HashSet<>();
    private BudgetedLab lab;
    private SlurmLab slurm;

    @BeforeEach
    void start() {
        lab = new BudgetedLab(folder, NODES, DEFAULTS);
        slurm = lab.slurm();
    }

    @AfterEach
    void stop() {
        lab.close();
    }

    @Test
    void everyFixLeavesASlurmThatRestartsRunsJobsAndPassesItsCheck() {
        applyEveryRemedy(ClusterKind.PARALLELCLUSTER);
        assertThat(pasted).anyMatch(fix -> fix.contains("Scheduling:"));
    }

    @Test
    void soDoesEveryFixInTheFormOfSlurmConf() {
        applyEveryRemedy(ClusterKind.SLURM);
        assertThat(pasted).anyMatch(fix -> fix.contains("In slurm.conf")).noneMatch(fix -> fix.contains("Scheduling:"));
    }

    private void applyEveryRemedy(ClusterKind kind) {
        lab.configure(kind, BudgetedLab.RATES + "resize: {partitions: [main], maxWorkers: 64}\n");
        lab.site()
                .write("budgets.csv", "group,weeklyBudget,parent\nclimate,100,sci\nsci,1000,\nbio,100,\noth,100,sci\n");
        slurm.run("""
        sacctmgr -i add qos wide GrpTRES=cpu=99 GrpTRESMins=cpu=99,billing=99 LimitFactor=2 UsageFactor=0.5
        sacctmgr -i add qos tall GrpTRES=node=9 Flags=OverPartQOS
        sacctmgr -i modify user news where account=tiny set qos+=wide
        """);

        pasteEveryFix();

        lab.set("AccountingStorageEnforce", "associations,limits,qos,nosteps");
        lab.set("PriorityType", "priority/basic");
        lab.set("gpu", "DefMemPerCPU", "");
        slurm.restartController();
        slurm.awaitRunning(slurm.submit("-A tiny -n1 -t UNLIMITED"));
        pasteEveryFix();

        QueueAccessCheck queues = new QueueAccessCheck(
                lab.snapshot(),
                new GroupDirectory(List.of(
                        Group.withoutBudget(new GroupName("geo"), new AccountName("geo"), List.of(), Mode.ENFORCE))),
                Map.of("main", Set.of("geo")),
                group -> Optional.empty());
        paste(queues.open().get(0).cause().fix());
        assertThat(new QueueAccessCheck(lab.snapshot(), queues.directory(), queues.tags(), queues.parentOf()).open())
                .isEmpty();

        assertThat(applied).containsExactlyInAnyOrder(Remedy.values());
        assertThat(slurm.run("scontrol show config; scontrol show partition main"))
                .contains("license/matlab", "SMALL_RELATIVE_TO_TIME", "nosteps", "QoS=hpcbudget-ceiling");
        assertThat(lab.site().run("doctor").status()).isZero();
        assertThat(lab.site().json("run").get("groups").findValuesAsText("budgetProtected"))
                .hasSize(6)
                .containsOnly("true");
    }

    @Test
    void suggestedRatesAndTheirWeightsProtectABalance() {
        lab.set("AccountingStorageEnforce", "associations,limits,qos,safe");
        String[] draft = lab.site().run("rates suggest").output().split("---\n", -1);
        assertThat(draft[0]).doesNotContain("memoryGb");

        lab.configure(draft[0]);
        paste(draft[1]);

        lab.site().run("run").output();
        lab.site().run("adjust tiny -5758 --reason test").output();
        assertThat(lab.cycle("tiny").get("budgetProtected").asBoolean()).isTrue();
        slurm.awaitPending(slurm.submit("-A tiny -p gpu -n1 --gres=gpu:4 -t 60"), "AssocGrpBillingMinutes");
        slurm.awaitRunning(slurm.submit("-A tiny -p gpu -n1 -t 60"));
    }

    @Test
    void handingOutMemoryStillLetsANodeRunAJobOnEachCpu() {
        paste(lab.fix("Memory is not accounted"));

        slurm.submit("-A bio -n16 --array=1-4");
        slurm.eventually("squeue -h -t R -o %C", "16\n16\n16\n16");
    }

    @Test
    void aLimitOnGpusComesWithTheAccountingThatItNeeds() {
        paste(lab.fix("A core limit does not hold GPUs"));

        assertThat(slurm.limits("bio")).isEqualTo("gres/gpu=1");
        assertThat(lab.findings())
                .noneMatch(problem -> problem.get("title").asText().contains("GPUs"));
    }

    /** One at a time, asking the doctor again after each. */
    private void pasteEveryFix() {
        pasted.clear();
        List<JsonNode> findings = lab.findings();
        for (Optional<JsonNode> next = firstFix(findings); next.isPresent(); next = firstFix(findings)) {
            String fix = next.get().get("fix").asText();
            paste(fix);
            findings = lab.findings();
            // Slurm does not say whether a partition's QOS comes from slurm.conf, so that advice is always given.
            if (!fix.contains(Remedy.BIND_CEILING.effect())) {
                assertThat(findings)
                        .doesNotContain(next.get())
                        .noneMatch(problem -> problem.get("fix").asText().equals(fix));
            }
        }
    }

    private Optional<JsonNode> firstFix(List<JsonNode> findings) {
        return findings.stream()
                .filter(problem ->
                        remedies(problem.get("fix").asText()).findAny().isPresent()
                                && !pasted.contains(problem.get("fix").asText()))
                .findFirst();
    }

    private void paste(String fix) {
        lab.paste(fix);
        pasted.add(fix);
        remedies(fix).forEach(applied::add);
        String job = slurm.submit("-A geo -n1 -t 5");
        slurm.awaitRunning(job);
        slurm.run("scancel " + job);
    }

    private static Stream<Remedy> remedies(String fix) {
        return Stream.of(Remedy.values()).filter(remedy -> fix.lines().anyMatch(("# " + remedy.effect())::equals));
    }
}
