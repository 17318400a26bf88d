package hpcbudget.tests.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.cluster.check.QueueAccessCheck;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Budget;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.Mode;
import hpcbudget.core.group.PolicyType;
import hpcbudget.tests.lab.BudgetedLab;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each way past a limit is closed, or else named alike by run, status, doctor and mail. */
class GapsOnSlurmTest {
    private static final String UNWEIGHTED = "Slurm does not count jobs by their price";

    @TempDir
    private Path folder;

    private BudgetedLab lab;
    private SlurmLab slurm;
    private CliSandbox site;

    @BeforeEach
    void start() {
        lab = new BudgetedLab(folder);
        slurm = lab.slurm();
        site = lab.site();
    }

    @AfterEach
    void stop() {
        lab.close();
    }

    @Test
    void withoutWeightsGpusAreHeldToTheBalanceAndTheRestIsNamedEverywhere() {
        lab.configure(BudgetedLab.RATES + "mail: {from: hpc@example.org, admin: admin@example.org, outbox: outbox}\n");
        site.write(
                "hpcbudget.yaml",
                Shell.read(folder.resolve("hpcbudget.yaml"))
                        .replace("group: tiny,", "group: tiny, owner: pi@example.org,"));
        slurm.runBriefly("-A tiny -n 4");
        site.run("run").output();
        site.run("adjust tiny -5758 --reason test").output();
        Shell.Result run = site.run("run");

        slurm.awaitPending(slurm.submit("-A tiny -p gpu -n1 --gres=gpu:4 -t 100"), "AssocGrpGRESMinutes");
        slurm.awaitRunning(slurm.submit("-A tiny -n1 -t 30"));
        assertThat(site.run("quote --account tiny --partition gpu --cpus 1 --gpus 4 --time 100")
                        .output())
                .contains("426.67", "it would wait: tiny's allocation has too small a balance");
        String letter = site.mail().stream()
                .filter(mail -> mail.to().equals("pi@example.org"))
                .findFirst()
                .orElseThrow()
                .text();
        assertThat(List.of(
                        run.err(),
                        site.run("status tiny").out(),
                        site.run("doctor").out(),
                        letter.replaceAll("\\s+", " ")))
                .allSatisfy(text -> assertThat(text).contains(UNWEIGHTED, "costs 11 times what it has left"));
        assertThat(run.out()).contains("enforced, but can overspend");
        assertThat(site.run("doctor").out()).contains("note  Balances can be enforced");
    }

    @Test
    @Tag("slow")
    void wholeNodesAreNamedUntilSlurmBillsThem() {
        lab.paste(lab.fix(UNWEIGHTED));
        assertThat(lab.cycle("tiny").get("budgetProtected").asBoolean()).isTrue();
        lab.configure(BudgetedLab.RATES.replace("cpus: 64", "cpus: 64, wholeNode: true"));
        site.run("adjust tiny -5758 --reason test").output();

        assertThat(lab.cycle("tiny").get("gaps").toString()).contains("Slurm does not count whole nodes", "64 times");
        assertThat(site.json("quote --account tiny --partition main --cpus 1 --time 60")
                        .get("fitsLimits")
                        .asBoolean())
                .isTrue();

        lab.paste(lab.fix("Slurm does not count whole nodes"));
        assertThat(lab.cycle("tiny").get("budgetProtected").asBoolean()).isTrue();
        assertThat(site.json("quote --account tiny --partition main --cpus 1 --time 60")
                        .get("fitsLimits")
                        .asBoolean())
                .isFalse();
        slurm.awaitPending(slurm.submit("-A tiny -n1 -t 60"), "AssocGrpBillingMinutes");
    }

    @Test
    @Tag("slow")
    void aJobWithNoTimeLimitIsToldToGiveOne() {
        site.run("run").output();
        String job = slurm.submit("-A geo -n1 -t UNLIMITED");
        slurm.awaitPending(job, "AssocGrpCPUMinutesLimit");

        assertThat(List.of(site.run("run").err(), site.run("doctor").out()))
                .allSatisfy(text -> assertThat(text).contains("geo has jobs that wait for want of a time limit"));
        assertThat(site.run("explain " + job).output())
                .contains("the job has no time limit", "scontrol update job=" + job + " TimeLimit=")
                .doesNotContain("Clears:     with the daily grants");
        assertThat(slurm.run("squeue -h -O admin_comment:400 -j " + job)).contains("once it is given a time limit");
        slurm.asUser("scontrol update job=" + job + " TimeLimit=10").output();
        slurm.awaitRunning(job);
    }

    @Test
    @Tag("slow")
    void aRunningJobWithNoTimeLimitIsNamedAndItsGroupIsNotCalledEnforced() {
        site.run("run").output();
        String endless = slurm.submit("-A geo -n1");
        slurm.awaitRunning(endless);
        slurm.run("scontrol update job=" + endless + " timelimit=UNLIMITED");
        String behind = slurm.submit("-A geo -n1 -t 1");
        slurm.awaitPending(behind, "AssocGrpCPUMinutesLimit");

        assertThat(site.run("explain " + behind + " --now").output())
                .contains("job " + endless + " runs with no time limit");
        assertThat(lab.cycle("geo").get("state").asText()).isEqualTo("not-enforced");
        assertThat(site.run("status").out()).contains("not enforced: geo has a job with no time limit");
    }

    @Test
    @Tag("slow")
    void aCoreLimitIsSaidNotToHoldGpusUntilTheAccountHasALimitOnThem() {
        assertThat(lab.cycle("bio").get("gaps").toString()).contains("A core limit does not hold GPUs", "up to 4 GPUs");

        lab.paste(lab.fix("A core limit does not hold GPUs"));

        assertThat(lab.cycle("bio").get("budgetProtected").asBoolean()).isTrue();
        slurm.awaitRunning(slurm.submit("-A bio -p gpu -n1 --gres=gpu:1"));
        slurm.awaitPending(slurm.submit("-A bio -p gpu -n1 --gres=gpu:1"), "AssocGrpGRES");
        slurm.awaitRunning(slurm.submit("-A oth -p gpu -n1 --gres=gpu:1"));
    }

    @Test
    @Tag("slow")
    void aFreezeOutlastsItsGroupsRowUntilItIsLifted() {
        site.run("freeze oth --reason runaway").output();
        String job = slurm.submit("-A oth -n1");
        site.write("budgets.csv", "group,weeklyBudget\nbio,100\n");

        assertThat(site.run("run").err()).contains("oth is frozen, and has no budget");
        assertThat(slurm.limits("oth")).isEqualTo("cpu=0");
        slurm.awaitPending(job, "AssocGrpCpuLimit");

        site.run("unfreeze oth --reason fixed").output();
        slurm.awaitRunning(job);
        assertThat(site.run("audit").output()).contains("unfreeze oth");
    }

    @Test
    @Tag("slow")
    void aQueueIsOpenIfItsListNamesNoAccountOrAnotherGroupIsBeneathItsOwner() {
        GroupDirectory groups = new GroupDirectory(Stream.of("bio", "oth", "geo")
                .map(name -> new Group(
                        new GroupName(name),
                        new AccountName(name),
                        List.of(),
                        Mode.ENFORCE,
                        Budget.NONE,
                        PolicyType.CORE_LIMIT,
                        null,
                        ""))
                .toList());
        Supplier<QueueAccessCheck> check = () ->
                new QueueAccessCheck(lab.snapshot(), groups, Map.of("main", Set.of("bio")), group -> Optional.empty());
        lab.set("main", "AllowAccounts", "typo");
        slurm.restartController();
        slurm.awaitRunning(slurm.submit("-A geo -n1"));
        Problem typo = check.get().open().get(0).cause();
        assertThat(typo.message()).contains("names no account that Slurm has");
        lab.paste(typo.fix());
        assertThat(check.get().open()).isEmpty();

        slurm.run("sacctmgr -i modify account oth set parent=bio");
        slurm.restartController();
        slurm.awaitRunning(slurm.submit("-A oth -n1"));
        Problem beneath = check.get().open().get(0).cause();
        assertThat(beneath.message()).contains("but oth can run there");
        assertThat(new QueueAccessCheck(
                                lab.snapshot(), groups, Map.of("main", Set.of("bio")), group -> groups.named("bio"))
                        .open())
                .as("as a department's own")
                .isEmpty();
        lab.paste(beneath.fix());
        assertThat(check.get().open()).isEmpty();
        slurm.awaitPending(slurm.submit("-A oth -n1"), "PartitionConfig");

        assertThat(check.get().untagged())
                .extracting(gap -> gap.group() + ": " + gap.cause().title())
                .contains("bio: Queue gpu is billed to no group");
    }

    @Test
    @Tag("slow")
    void aMissingAccountIsMadeUnderItsDepartmentAndAMisplacedOneIsFound() {
        site.write("budgets.csv", "group,weeklyBudget,parent\nbio,100,\nclimate,1000,bio\n");
        lab.paste(lab.fix("Slurm has no account climate"));
        slurm.run("sacctmgr -i add user " + SlurmLab.USER + " account=climate");
        site.run("run").output();
        slurm.awaitPending(slurm.submit("-A climate -n 20"), "AssocGrpCpuLimit");

        slurm.cancelAll();
        slurm.run("sacctmgr -i modify account climate set parent=root");
        assertThat(site.run("doctor")).satisfies(doctor -> {
            assertThat(doctor.status()).isOne();
            assertThat(doctor.out()).contains("bio's limit does not bind climate");
        });
        assertThat(lab.cycle("bio").get("state").asText()).isEqualTo("not-enforced");
    }

    @Test
    @Tag("slow")
    void aQosThatCountsLessThanItsJobsUseIsAWayPastABalance() {
        site.run("run").output();
        slurm.run("sacctmgr -i add qos free UsageFactor=0 && sacctmgr -i modify user " + SlurmLab.USER
                + " where account=tiny set qos+=free");

        assertThat(List.of(site.run("run").err(), site.run("doctor").out()))
                .allSatisfy(text -> assertThat(text).contains("QOS free has a UsageFactor of 0"));
        assertThat(lab.cycle("tiny").get("state").asText()).isEqualTo("not-enforced");
        assertThat(lab.cycle("geo").get("state").asText()).isEqualTo("enforced");
    }

    @Test
    @Tag("slow")
    void accountsThatNothingLimitsAreListed() {
        slurm.addAccounts("visitor,capped");
        slurm.run(
                "sacctmgr -i modify account capped set GrpTRES=cpu=2 && sacctmgr -i add account empty && sacctmgr -i add account sub parent=bio && sacctmgr -i add user "
                        + SlurmLab.USER + " account=sub");

        assertThat(List.of(site.run("run").err(), site.run("doctor").out()))
                .allSatisfy(text -> assertThat(text).contains("Nothing limits the jobs of visitor."));
    }

    @Test
    @Tag("slow")
    void anObservedGroupIsNeverToldThatItIsLimited() {
        lab.configure(
                BudgetedLab.RATES
                        + "mail: {from: hpc@example.org, admin: admin@example.org, outbox: outbox, ownersWhileObserving: true}\n");
        site.write(
                "hpcbudget.yaml",
                Shell.read(folder.resolve("hpcbudget.yaml"))
                        .replace("mode: enforce", "mode: observe")
                        .replace("group: tiny,", "group: tiny, owner: pi@example.org,"));
        site.run("adjust tiny -5760 --reason test").output();
        String job = slurm.submit("-A tiny -n 8");
        slurm.awaitRunning(job);

        assertThat(lab.cycle("tiny").get("gaps")).isEmpty();
        assertThat(site.mail())
                .filteredOn(mail -> mail.to().equals("pi@example.org"))
                .isNotEmpty()
                .allSatisfy(mail -> assertThat((mail.subject() + " " + mail.text()).replaceAll("\\s+", " "))
                        .contains("not applied to your jobs")
                        .doesNotContainPattern("(?i)jobs wait|is enforcing"));
        assertThat(site.json("quote --account tiny --partition main --cpus 8 --time 60")
                        .get("fitsLimits")
                        .asBoolean())
                .isTrue();
    }
}
