package hpcbudget.tests.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import hpcbudget.tests.lab.BudgetedLab;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** explain, quote and a job's comment name the limits that Slurm really holds it to. */
class ReasonsOnSlurmTest {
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
        site.run("run").output();
    }

    @AfterEach
    void stop() {
        lab.close();
    }

    @Test
    void aLimitThatTheSiteSetIsNotBlamedOnTheBudget() {
        slurm.run(
                "sacctmgr -i modify user " + SlurmLab.USER
                        + " where account=bio set grptres=cpu=1 && sacctmgr -i modify account oth set MaxWall=5 && sacctmgr -i modify account tiny set MaxJobs=0");
        String wide = held("-A bio -n2", "AssocGrpCpuLimit");
        String tooLong = held("-A oth -n1 -t 10", "AssocMaxWallDurationPerJobLimit");
        String tooMany = held("-A tiny -n1", "AssocMaxJobsLimit");
        site.run("run").output();

        assertThat(List.of(
                        site.run("explain " + wide).output(),
                        comment(wide),
                        site.run("quote --account bio --user news --partition main --cpus 2 --time 10")
                                .output()))
                .allSatisfy(text -> assertThat(text)
                        .contains("user news has a limit that is not hpcbudget's, GrpTRES cpu=1")
                        .doesNotContain("weekly budget allows"));
        assertThat(limits(tooLong)).containsExactly("account oth has a limit that is not hpcbudget's, MaxWall=5");
        assertThat(limits(tooMany))
                .containsExactly("Slurm holds it for AssocMaxJobsLimit, a limit that is not hpcbudget's");
    }

    @Test
    @Tag("slow")
    void everyLimitThatHoldsAJobIsNamedAndNoneThatHasBeenLifted() {
        slurm.awaitRunning(slurm.submit("-A geo -n1"));
        String job = held("-A geo -n4", "MaxCpuPerAccount");
        site.run("freeze geo --reason test").output();
        assertThat(limits(job)).containsExactly("geo is frozen", "level base-4 allows 4 CPUs at once");
        assertThat(comment(job)).contains("geo is frozen", "Also, level base-4");

        site.run("unfreeze geo --reason test").output();
        assertThat(limits(job)).containsExactly("level base-4 allows 4 CPUs at once");
    }

    @Test
    @Tag("slow")
    void aWaitingTaskIsFoundByItsArraysNumberAndItsIndex() {
        String array = slurm.submit("-A bio -n2 --array=1-9:2");
        slurm.awaitRunning(array + "_3");
        slurm.awaitPending(array + "_7", "AssocGrpCpuLimit");
        site.run("run").output();

        assertThat(Stream.of(array, array + "_7", array + "_9"))
                .allSatisfy(
                        name -> assertThat(limits(name)).containsExactly("bio's weekly budget allows 4 CPUs at once"));
        assertThat(Stream.of(array + "_3", array + "_8"))
                .allSatisfy(name -> assertThat(limits(name)).isEmpty());
    }

    @Test
    @Tag("slow")
    void aJobIsJudgedByItsLevelAndByTheWholeNodesThatItWouldGet() {
        held("-A geo -n8 -t 10", "MaxCpuPerAccount");
        String exclusive = held("-A bio -n1 --exclusive", "AssocGrpCpuLimit");
        site.run("run").output();

        assertThat(site.run("quote --partition main --cpus 8 --time 10 --account geo")
                        .output())
                .contains("it would wait: level base-4 allows 4 CPUs at once");
        site.write("job.sh", "#!/bin/sh\n#SBATCH -A geo -p main -n 8 -t 10 -q b4x-4\n");
        assertThat(site.json("quote job.sh").get("fitsLimits").asBoolean()).isTrue();
        assertThat(limits(exclusive)).containsExactly("bio's weekly budget allows 4 CPUs at once");
    }

    @Test
    @Tag("slow")
    void aJobThatNamesSeveralLevelsKeepsThem() {
        assumeThat(slurm.run("sinfo -V")).doesNotContain("22.05");
        String job = slurm.submit("-A geo -n1 --hold -q b2x-4,b3x-4");
        String before = slurm.job(job, "%q");
        site.run("run").output();

        assertThat(slurm.job(job, "%q")).contains("b2x-4", "b3x-4").isEqualTo(before);
    }

    /** Only Slurm 25.11 has the state, and only for a moment after a node fails, so squeue is made to print it. */
    @Test
    @Tag("slow")
    void aJobThatIsBeingExpeditedIsWaiting() throws IOException {
        String job = held("-A bio -n8", "AssocGrpCpuLimit");
        Path squeue = Shell.write(
                Files.createDirectory(folder.resolve("bin")).resolve("squeue"),
                "#!/bin/sh\n" + slurm.folder().resolve("bin/squeue") + " \"$@\" | sed s/PENDING/EXPEDITING/\n");
        Files.setPosixFilePermissions(squeue, PosixFilePermissions.fromString("rwxr-xr-x"));
        Map<String, String> environment = new HashMap<>(slurm.environment());
        environment.put("PATH", squeue.getParent() + ":" + environment.get("PATH"));
        CliSandbox expediting = new CliSandbox(folder, environment);

        assertThat(expediting.run("explain " + job + " --now").output())
                .contains("bio's weekly budget allows 4 CPUs at once");
        assertThat(comment(job)).doesNotContain("hpcbudget");
        expediting.run("run").output();
        assertThat(comment(job)).contains("hpcbudget: ", "bio's weekly budget allows 4 CPUs at once");
        assertThat(site.json("quote --account bio --partition main --cpus 4 --time 10")
                        .get("fitsLimits")
                        .asBoolean())
                .isTrue();
    }

    @Test
    @Tag("slow")
    void thePluginFindsALevelItsPartitionOrSaysThatThereIsNone() {
        Shell.write(
                slurm.folder().resolve("etc/job_submit.lua"),
                Shell.read(Shell.ROOT.resolve("examples/job_submit.lua"))
                        .replace(
                                "/opt/slurm/hpcbudget/levels",
                                slurm.folder().resolve("hpcbudget/levels").toString()));
        lab.set("JobSubmitPlugins", "lua");
        lab.set("main", "Default", "");
        slurm.restartController();
        assertThat(slurm.asUser("sbatch -A geo -p sla-prio --wrap true").err())
                .contains("Account geo has no default partition. Name one with -p, and add --qos base-4.");

        lab.set("main", "Default", "YES");
        lab.set("main", "AllowAccounts", "bio");
        lab.set("gpu", "AllowAccounts", "geo");
        slurm.restartController();
        slurm.awaitJob(slurm.submit("-A geo -n1 -p sla-prio"), "%T %P %q", "RUNNING gpu base-4");
        assertThat(Shell.read(slurm.folder().resolve("log/slurmctld.log"))).doesNotContain("hpcbudget job_submit");
    }

    private String held(String options, String reason) {
        String job = slurm.submit(options);
        slurm.awaitPending(job, reason);
        return job;
    }

    private List<String> limits(String job) {
        return site.json("explain " + job).get("limits").findValuesAsText("limit");
    }

    private String comment(String job) {
        return slurm.run("squeue -h -O admin_comment:400 -j " + job);
    }
}
