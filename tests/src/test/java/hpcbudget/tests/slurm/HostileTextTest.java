package hpcbudget.tests.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Text that tries to be a command, markup, a header or a formula, from every place where people can put it. On a real Slurm. */
class HostileTextTest {
    private static final String TRAP =
            "=$(touch${IFS}trap)`touch trap`';touch trap;'<script>x</script>&|root set GrpTRES=cpu=1";
    private static final String YAML = """
            mode: enforce
            budgets: budgets.csv
            corePrice: {usdPerWeek: 10}
            costs: {file: costs.csv}
            cluster: {transport: local}
            mail: {from: hpc@example.org, admin: admin@example.org, userDomain: example.org}
            """;

    private static SlurmLab slurm;

    @TempDir
    private Path folder;

    private CliSandbox site;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab();
        slurm.addAccounts("geo");
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @BeforeEach
    void configure() {
        slurm.forgetHpcbudget();
        site = new CliSandbox(folder, slurm.environment())
                .write("hpcbudget.yaml", YAML)
                .write(
                        "budgets.csv",
                        "group,account,weeklyBudget,owner,costCentre\n\"" + TRAP
                                + "\",geo,100,geo@example.org,@SUM(1)\n")
                .write(
                        "costs.csv",
                        "date,group,cost\n2025-03-04,\"" + TRAP
                                + "\",200\n2025-03-04,\"<img src=x>\nBcc: spy@example.org\",7\n");
    }

    @Test
    void namesTagsReasonsAndSlurmsOwnOutputStayText() throws IOException {
        Shell.write(slurm.folder().resolve("work/text"), TRAP + "\nend\nassociations 5\n1|2|geo|x|normal|RUNNING");

        slurm.run(
                "scontrol update node=n1 comment=\"$(cat text)\"; sacctmgr -i add qos odd description=\"$(tr -d \"'\\140\" <text)\"");
        site.run("run --at 2025-03-10T00:00:00Z").output();
        String job = slurm.submit("-A geo -n 100 -J \"$(cat text)\" --comment \"$(cat text)\"");
        slurm.awaitPending(job, "AssocGrpCpuLimit");
        site.run(List.of("freeze", TRAP, "--reason", TRAP, "--at", "2025-03-10T01:00:00Z"))
                .output();
        site.run("chargeback --month 2025-03 --out month.csv").output();

        assertThat(slurm.run("sacctmgr -nP show assoc user= format=account,grptres")
                        .lines())
                .containsExactly("root|", "geo|cpu=0");
        assertThat(slurm.run("squeue -h -j " + job + " -O admin_comment:"))
                .startsWith("hpcbudget: ")
                .contains("$(touch${IFS}trap)");
        assertThat(slurm.asUser(slurm.folder().resolve("hpcbudget/mybalance").toString())
                        .output())
                .contains("$(touch${IFS}trap)");
        assertThat(Stream.of(
                        Path.of("trap"), folder.resolve("trap"), slurm.folder().resolve("work/trap")))
                .noneMatch(Files::exists);

        assertThat(site.mail())
                .allSatisfy(mail -> assertThat(mail.html()).doesNotContain("<script", "<img"))
                .anyMatch(mail -> mail.subject().contains(TRAP))
                .anyMatch(mail -> mail.text().contains("Bcc: spy"));
        assertThat(files(".eml"))
                .allSatisfy(raw -> assertThat(raw.split("\r\n\r\n", 2)[0]).doesNotContain("\nBcc"));
        assertThat(files(".html"))
                .allSatisfy(page -> assertThat(page).contains("&lt;script&gt;").doesNotContain("<script>x"));
        assertThat(Stream.concat(files("2025.csv").stream(), files("month.csv").stream()))
                .allSatisfy(csv -> assertThat(csv).contains("'=$(touch").doesNotContainPattern(",\"?[=@]"));
        slurm.cancelAll();
    }

    @Test
    void aUsersNameIsNeitherAFormulaNorAnArgument() {
        site.write("jobs.yaml", "usage: {file: jobs.txt}\n")
                .write(
                        "jobs.txt",
                        "JobID|Account|User|NCPUS|Start|Elapsed\n1|geo|=cmd()\u001b[2J|1|2025-03-04T00:00:00|01:00:00\n");
        site.run("run --config jobs.yaml --at 2025-03-10").output();
        assertThat(site.run("usage --config jobs.yaml --to 2025-03-31 --by user --csv")
                        .output())
                .contains("'=cmd()")
                .doesNotContain("\u001b");
        assertThat(site.run("usage --config jobs.yaml --to 2025-03-31 --by user")
                        .output())
                .contains("=cmd()")
                .doesNotContain("\u001b");

        site.write("budgets.csv", "geo,100\n")
                .write("hpcbudget.yaml", YAML + "userLimits: [{group: geo, user: 'nobody,root', maxCores: 1}]\n");
        assertThat(site.run("run --at 2025-03-10").status()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ln -s ../work hpcbudget",
                "mkdir hpcbudget && chown nobody hpcbudget && ln -s ../work/victim hpcbudget/.new",
                "mkdir -m 1777 hpcbudget && ln -s ../work/victim hpcbudget/.new",
                "chown nobody ."
            })
    void anOrdinaryUserCannotRedirectWhatRootWrites(String arrangement) {
        Path victim = Shell.write(slurm.folder().resolve("work/victim"), "intact");
        slurm.run("cd .. && " + arrangement);

        Shell.Result result = site.run("run --at 2025-03-10T00:00:00Z");
        slurm.run("chown root ..");

        assertThat(result.err()).containsAnyOf("is not safe", "is a symbolic link");
        assertThat(victim).hasContent("intact");
        assertThat(slurm.folder().resolve("work/originals")).doesNotExist();
    }

    private List<String> files(String ending) throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            List<String> found = all.filter(file -> file.toString().endsWith(ending))
                    .map(Shell::read)
                    .toList();
            assertThat(found).as(ending).isNotEmpty();
            return found;
        }
    }
}
