package hpcbudget.tests.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Mail;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One bad fact on a real Slurm stops only itself, and the administrator hears of it once. */
@Tag("slow")
class BadFactsOnSlurmTest {
    private static SlurmLab slurm;

    @TempDir
    private Path folder;

    private CliSandbox site;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab();
        slurm.addAccounts("geo,tiny");
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @AfterEach
    void letGo() {
        slurm.cancelAll();
        slurm.restoreAndForget();
    }

    @BeforeEach
    void configure() {
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        site = new CliSandbox(folder, slurm.environment())
                .write("hpcbudget.yaml", """
    mode: enforce
    cluster: {transport: local, cpusPerCore: 1}
    mail: {from: hpc@example.org, admin: admin@example.org}
    allocations:
      - {group: geo, cores: 4, burst: 4, start: %1$s, end: %2$s}
      - {group: tiny, cores: 4, start: %1$s, end: %2$s}
    """.formatted(today.minusDays(1), today.plusYears(1)));
    }

    @Test
    void aClockThatIsWrongOnceEndsNoAllocation() {
        site.run("run").output();

        Shell.Result wrong = site.withClockAhead(Duration.ofDays(400)).run("run");
        site.withClockAhead(Duration.ofDays(400)).run("run");

        assertThat(wrong.status()).isOne();
        assertThat(wrong.err()).contains("A clock is wrong");
        assertThat(site.withClockAhead(Duration.ofDays(400)).run("doctor").out())
                .contains("A clock is wrong");
        assertThat(slurm.limits("geo")).isEqualTo("cpu=16");
        assertThat(site.json("run").get("changes")).isEmpty();
        assertThat(letters("A clock is wrong")).hasSize(1);
    }

    @Test
    void aStoreThatIsInTheFutureIsRewound() throws IOException {
        site.run("run").output();
        assertThat(site.run("rewind --reason test").err()).contains("nothing to rewind");
        Path slurmWithNoClock =
                scontrol(slurm.folder().resolve("bin/scontrol") + " \"$@\" | sed '/^Configuration data as of/d'");
        CliSandbox unchecked = new CliSandbox(
                        folder,
                        Map.of(
                                "SLURM_CONF",
                                slurm.environment().get("SLURM_CONF"),
                                "PATH",
                                slurmWithNoClock + ":" + slurm.environment().get("PATH")))
                .withClockAhead(Duration.ofDays(400));
        Shell.Result wrong = unchecked.run("run");
        unchecked.run("freeze tiny --reason runaway");
        assertThat(wrong.out())
                .contains("as of " + LocalDate.now(ZoneOffset.UTC).plusDays(400));
        assertThat(site.run("run").err()).contains("The store is ahead of the clock", "hpcbudget rewind");

        site.run("rewind --reason test").output();

        assertThat(site.run("status").output()).contains("" + LocalDate.now(ZoneOffset.UTC));
        assertThat(slurm.limits("geo")).isEqualTo("cpu=16");
        assertThat(slurm.limits("tiny"))
                .as("what was ordered under the wrong clock holds")
                .isEqualTo("cpu=0");
        assertThat(site.run("audit").output()).contains("rewind from");
    }

    @Test
    void oddNamesStopNoOtherGroup() {
        slurm.run(
                "sacctmgr -i add account 'a|b' && sacctmgr -i add account 'geo|x' parent=geo && sacctmgr -i add qos 'q|r' && sacctmgr -i add user news account='a|b'");
        String job = slurm.submit("-A 'a|b'");
        slurm.awaitRunning(job);
        slurm.eventually("sacct -XnP -o state -j " + job, "RUNNING");

        assertThat(site.json("run").get("groups"))
                .hasSize(2)
                .allMatch(group -> group.get("current").asBoolean());

        assertThat(slurm.limits("geo")).isEqualTo("cpu=16");
    }

    @Test
    void aRunawayRowHoldsBackOnlyItsGroup() {
        String job = slurm.runBriefly("-A tiny").get(0);
        site.run("run").output();
        long longAgo = Instant.now().minus(Duration.ofDays(700)).getEpochSecond();
        String change =
                "mariadb --no-defaults -S ../run/db.sock slurm_acct_db -e 'update lab_job_table set %s where id_job = "
                        + job + "'";
        slurm.run(
                change.formatted("time_submit = %1$d, time_eligible = %1$d, time_start = %1$d, time_end = 0, state = 1"
                        .formatted(longAgo)));
        try {
            site.run("run");
            Shell.Result second = site.run("run --json");

            assertThat(second.json().get("groups"))
                    .extracting(group -> group.get("name").asText() + " " + group.get("current"))
                    .containsExactlyInAnyOrder("geo true", "tiny false");
            assertThat(second.out()).contains("job " + job, "sacctmgr show runawayjobs");
            assertThat(slurm.limits("tiny")).isEqualTo("cpu=4");
            assertThat(letters("set aside")).hasSize(1);
        } finally {
            slurm.run(change.formatted("time_end = time_start + 60, state = 3"));
        }
        assertThat(site.json("run").get("groups"))
                .allMatch(group -> group.get("current").asBoolean());
    }

    @Test
    void anEmptiedStoreIsNotTakenForANewSite() {
        site.run("run").output();
        site.run("freeze tiny --reason runaway").output();
        site.run("export backup.gz").output();
        site.write("state.db", "");

        Shell.Result refused = site.run("run");
        site.run("run");

        assertThat(refused.status()).isOne();
        assertThat(refused.err()).contains("not the store that set the cluster's limits");
        assertThat(slurm.limits("tiny")).isEqualTo("cpu=0");
        assertThat(letters("not the store")).hasSize(1);
        site.run("restore backup.gz").output();
        site.run("run").output();
        assertThat(slurm.limits("tiny")).isEqualTo("cpu=0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "TERM"})
    void aSignalFreesTheLease(String signal) throws IOException {
        Path asked = folder.resolve("asked");
        Path slow = scontrol("touch " + asked + "; sleep 5; exit 1");

        // Whatever is started in the background ignores SIGINT, and so may the test itself.
        String status = slurm.run(
                "PATH=%s:$PATH env --default-signal %s run & until [ -e %s ]; do sleep 0.1; kill -0 $!; done; kill -%s $!; wait $! || echo $?"
                        .formatted(slow, hpcbudget(), asked, signal));

        assertThat(status).isEqualTo(signal.equals("INT") ? "130" : "143");
        site.run("run").output();
    }

    @Test
    void aFullDiskIsNamed() {
        site.run("run").output();

        Shell.Result output = slurm.shell(hpcbudget() + " history >/dev/full");
        Shell.Result library = slurm.shell("ulimit -f 8; " + hpcbudget() + " run");
        Shell.Result headNode = slurm.shell("trap '' XFSZ; ulimit -f 1; ../hpcbudget/head-node status");

        assertThat(List.of(output, library, headNode))
                .extracting(Shell.Result::status)
                .containsOnly(1);
        assertThat(output.err()).contains("the output could not be written (No space left on device)");
        assertThat(library.err()).contains("That disk may be full");
        assertThat(headNode.err()).contains("there is no room for temporary files");
    }

    /** A folder for the PATH, whose scontrol is this script. */
    private Path scontrol(String script) throws IOException {
        Path bin = Files.createDirectory(folder.resolve("bin"));
        Files.setPosixFilePermissions(
                Shell.write(bin.resolve("scontrol"), "#!/bin/bash\n" + script + "\n"),
                PosixFilePermissions.fromString("rwxr-xr-x"));
        return bin;
    }

    private String hpcbudget() {
        return Shell.ROOT.resolve("hpcbudget") + " --config " + folder.resolve("hpcbudget.yaml");
    }

    private List<Mail> letters(String words) {
        return site.mail().stream()
                .filter(letter -> letter.toString().contains(words))
                .toList();
    }
}
