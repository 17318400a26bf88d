package hpcbudget.tests.slurm;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Mail;
import hpcbudget.tests.lab.SlurmLab;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Explaining, freezing and letting go, on a real Slurm with every kind of limit in force. */
class DailyWorkTest {
    private static final String STATE =
            "sacctmgr -nP show assoc WOPLimits format=account,user,grptres,grptresmins,qos,defaultqos; sacctmgr -nP show qos; scontrol -o show partition";

    @TempDir
    private Path folder;

    @AutoClose
    private final SlurmLab slurm = new SlurmLab("""
            NodeName=n1 Port=@P10@ CPUs=128 RealMemory=65536
            NodeName=e1 Port=@P11@ CPUs=4 RealMemory=8192
            PartitionName=main Nodes=n1 Default=YES DefaultTime=10
            PartitionName=elastic Nodes=e1 DefaultTime=10
            """, "AccountingStorageEnforce=associations,limits,qos,safe");

    @Test
    void eachKindOfLimitIsExplainedAndAReleaseLeavesSlurmAsItWas() {
        slurm.addAccounts("weekly,paced,bought,frozen");
        slurm.run(
                "sacctmgr -i add account dept && sacctmgr -i add account child,capped parent=dept && sacctmgr -i add user news account=child,capped");
        slurm.run("sacctmgr -i modify account where name=weekly set GrpTRES=cpu=99");
        String before = slurm.run(STATE);
        CliSandbox site = site();
        site.run("freeze frozen --reason runaway").output();
        Map<String, String> jobs = Map.of(
                waiting("-A weekly -n 11", "AssocGrpCpuLimit"),
                "weekly's weekly budget allows 10 CPUs at once",
                waiting("-A paced -n 100 -t 30-0", "AssocGrpCPUMinutesLimit"),
                "paced's paced budget has too little available",
                waiting("-A bought -n 2 -t 300-0", "AssocGrpCPUMinutesLimit"),
                "bought's allocation has too small a balance",
                waiting("-A bought -n 3", "MaxCpuPerAccount"),
                "level base-2 allows 2 CPUs at once",
                waiting("-A frozen", "AssocGrpCpuLimit"),
                "frozen is frozen",
                waiting("-A child -n 6", "AssocGrpCpuLimit"),
                "dept's weekly budget allows 5 CPUs at once",
                waiting("-A capped -n 3", "AssocGrpCpuLimit"),
                "news's own cap allows 2 CPUs at once");
        slurm.awaitRunning(slurm.submit("-A weekly -p elastic -n 4"));
        String annotated = waiting("-A frozen", "AssocGrpCpuLimit");
        slurm.run("scontrol update job=" + annotated + " AdminComment=mine");
        site.run("run").output();

        jobs.forEach((job, limit) -> {
            assertThat(site.run("explain " + job).output()).contains("Limit:      " + limit, "Clears:", "Lifted by:");
            assertThat(comment(job)).startsWith("hpcbudget: ").contains(limit);
        });
        assertThat(comment(annotated)).isEqualTo("mine");
        assertThat(slurm.asUser(slurm.folder().resolve("hpcbudget/mybalance") + " weekly")
                        .output())
                .contains("This job needs 11 CPUs, but");
        assertThat(site.mail())
                .filteredOn(mail -> mail.subject().contains("wider than weekly's limit"))
                .extracting(Mail::to)
                .contains("lee@example.org", "kim@example.org", "news@example.org");
        assertThat(Stream.of(6, 7)
                        .map(cpus -> site.json("quote --account weekly --time 10 --cpus " + cpus)
                                .get("fitsLimits")
                                .asBoolean()))
                .containsExactly(true, false);

        site.run("release --reason leaving").output();
        assertThat(jobs.keySet()).allSatisfy(job -> assertThat(comment(job)).doesNotContain("hpcbudget"));
        slurm.cancelAll();
        slurm.awaitAccounting();
        site.run("run").output();
        assertThat(slurm.run(STATE)).isEqualTo(before);

        site.run("resume --reason back").output();
        assertThat(slurm.limits("weekly")).isEqualTo("cpu=10");
    }

    private String waiting(String options, String reason) {
        String job = slurm.submit(options);
        slurm.awaitPending(job, reason);
        return job;
    }

    private String comment(String job) {
        return slurm.run("squeue -h -j " + job + " -O admin_comment:");
    }

    private CliSandbox site() {
        String period =
                "start: " + LocalDate.now(UTC) + ", end: " + LocalDate.now(UTC).plusYears(1);
        return new CliSandbox(folder, slurm.environment())
                .write(
                        "costs.csv",
                        "date,group,cost\n" + LocalDate.now(UTC).minusWeeks(1) + ",child,100\n"
                                + LocalDate.now(UTC).minusWeeks(1) + ",capped,100\n")
                .write(
                        "budgets.csv",
                        "group,weeklyBudget,policy,owner,deputy,parent\nweekly,100,,lee@example.org,kim@example.org\npaced,100,paced\nfrozen,100\ndept,100\nchild,100,,,,dept\ncapped,100,,,,dept\n")
                .write(
                        "hpcbudget.yaml",
                        """
                        mode: enforce
                        budgets: budgets.csv
                        corePrice: {usdPerWeek: 10}
                        costs: {file: costs.csv}
                        cluster: {transport: local}
                        mail: {from: hpc@example.org, admin: admin@example.org, userDomain: example.org}
                        resize: {partitions: elastic, maxWorkers: 4}
                        userLimits: [{group: capped, user: news, maxCores: 2}]
                        """ + "paced: {" + period + "}\nallocations: [{group: bought, cores: 2, burst: 2, " + period
                                + "}]\n");
    }
}
