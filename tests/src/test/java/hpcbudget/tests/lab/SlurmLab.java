package hpcbudget.tests.lab;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A real Slurm with slurmdbd, MariaDB and munge, private to one test class. Several can run side by side. */
public final class SlurmLab implements AutoCloseable {
    /** The ordinary user who submits jobs. */
    // An ordinary user that every Debian has. Slurm 25.11 takes "nobody" for an invalid one.
    public static final String USER = "news";

    /** A setting with which a job starts as soon as its cloud nodes are up, and not up to 30 seconds later. */
    public static final String PROMPT_START = "PrologSlurmctld=@DIR@/etc/await-boot.sh";

    private static final String PLAIN_NODES = """
            NodeName=n1 Port=@P10@ Sockets=1 CoresPerSocket=128 ThreadsPerCore=1 RealMemory=262144
            PartitionName=main Nodes=n1 Default=YES DefaultTime=10
            """;

    private final Path parent = Shell.newFolder();
    private final Path folder = parent.resolve("slurm");
    private final Ports ports = Ports.claim();
    private final Thread stopAtExit = new Thread(this::stop);

    /** One node of 128 cores. */
    public SlurmLab() {
        this(PLAIN_NODES, "");
    }

    /** The arguments are lines of slurm.conf. Cloud nodes start on demand. The cluster is "lab" unless ClusterName is set. */
    public SlurmLab(String nodes, String settings) {
        String started = nodes.lines()
                .filter(line -> line.startsWith("NodeName=") && !line.contains("State=CLOUD"))
                .map(line -> line.substring("NodeName=".length(), line.indexOf(' ')))
                .collect(joining(" "));
        Shell.run(
                        parent,
                        Map.of(
                                "NODES_FILE",
                                Shell.write(parent.resolve("nodes"), nodes).toString(),
                                "EXTRA_CONF",
                                settings,
                                "START_NODES",
                                started),
                        "",
                        List.of(
                                Shell.ROOT.resolve("tests/lab/up.sh").toString(),
                                folder.toString(),
                                String.valueOf(ports.base())))
                .output();
        Runtime.getRuntime().addShutdownHook(stopAtExit);
    }

    public Path folder() {
        return folder;
    }

    public Map<String, String> environment() {
        return Map.of(
                "SLURM_CONF",
                folder.resolve("etc/slurm.conf").toString(),
                "PATH",
                folder.resolve("bin") + ":" + System.getenv("PATH"));
    }

    public Shell.Result shell(String script) {
        return Shell.run(folder.resolve("work"), environment(), "", List.of("bash", "-euo", "pipefail", "-c", script));
    }

    public String run(String script) {
        return shell(script).output();
    }

    public Shell.Result asUser(String script) {
        return Shell.run(
                folder.resolve("work"),
                environment(),
                "",
                List.of("setpriv", "--reuid", USER, "--regid", "nogroup", "--clear-groups", "bash", "-c", script));
    }

    public void addAccounts(String commaSeparated) {
        run("sacctmgr -i add account " + commaSeparated + " && sacctmgr -i add user " + USER + " account="
                + commaSeparated);
    }

    public String accountField(String account, String field) {
        return run("sacctmgr -nP show assoc account=" + account + " user= format=" + field);
    }

    public String limits(String account) {
        return accountField(account, "grptres");
    }

    /** Submits a job that runs until it is cancelled, and gives its id. */
    public String submit(String options) {
        return asUser("sbatch --parsable -o /dev/null --wrap 'sleep 600' " + options)
                .output();
    }

    public void awaitRunning(String job) {
        awaitJob(job, "%T", "RUNNING");
    }

    public void awaitPending(String job, String reason) {
        awaitJob(job, "%T %r", "PENDING " + reason);
    }

    public String job(String job, String format) {
        return run("squeue -h -t all -j " + job + " -o '" + format + "'");
    }

    public void awaitJob(String job, String format, String expected) {
        eventually(() -> assertThat(job(job, format)).isEqualTo(expected));
    }

    public static void eventually(Runnable assertion) {
        await().atMost(Duration.ofSeconds(90))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(250))
                .untilAsserted(assertion::run);
    }

    public void eventually(String script, String expected) {
        eventually(() -> assertThat(run(script)).isEqualTo(expected));
    }

    /** Runs jobs one after another, and gives their ids. Each ends only once its start is in the database: Slurm can garble the record of a job that is quicker. */
    public List<String> runBriefly(String... options) {
        return Stream.of(options)
                .map(each -> {
                    String job = submit(each);
                    eventually(() -> assertThat(run("sacct -XnP -o state,partition,elapsedraw -j " + job))
                            .matches("RUNNING\\|\\w+\\|([2-9]|\\d\\d+)"));
                    run("scancel " + job);
                    eventually(() ->
                            assertThat(run("sacct -XnP -o state -j " + job)).startsWith("CANCELLED"));
                    return job;
                })
                .toList();
    }

    public void awaitAccounting() {
        eventually("sacct -aXDnP -o state | grep -cE 'RUNNING|PENDING|SUSPENDED' || true", "0");
    }

    /** Puts copies of a finished job into Slurm's database, each having run for an hour from that time. */
    public void copyJob(String job, int copies, Instant started) {
        String sql = "mariadb --no-defaults -S " + folder.resolve("run/db.sock") + " -N slurm_acct_db -e ";
        long start = started.getEpochSecond();
        Map<String, String> changed = Map.of(
                "job_db_inx",
                "NULL",
                "id_job",
                "id_job * 100000 + seq",
                "time_submit",
                "" + start,
                "time_eligible",
                "" + start,
                "time_start",
                "" + start,
                "time_end",
                "" + (start + 3600));
        String table = run("sed -n 's/^ClusterName=//p' $SLURM_CONF") + "_job_table";
        String values = run(sql + "'show columns from " + table + "' | cut -f1")
                .lines()
                .map(column -> changed.getOrDefault(column, "j." + column))
                .collect(joining(","));
        run(sql + "'insert into " + table + " select " + values + " from " + table + " j, seq_1_to_" + copies
                + " where id_job = " + job + "'");
    }

    public void cancelAll() {
        run("scancel -u " + USER);
        eventually(() -> assertThat(run("squeue -h")).isEmpty());
    }

    /** Replaces a line of slurm.conf, and has Slurm read it. */
    public void configure(String key, String value) {
        run("sed -i '/^" + key + "=/d' \"$SLURM_CONF\" && echo '" + key + "=" + value
                + "' >>\"$SLURM_CONF\" && scontrol reconfigure");
    }

    /** Some settings take effect only at a restart. */
    public void restartController() {
        stopController();
        startController();
    }

    public void stopController() {
        script("stop.sh", folder.toString(), "slurmctld");
    }

    public void startController() {
        run("PATH=$PATH:/usr/sbin slurmctld");
        eventually("sinfo -h -o %t | grep -cE 'unk|down|\\*' || true", "0");
    }

    /** As on a head node that hpcbudget has never touched. */
    public void forgetHpcbudget() {
        Shell.delete(folder.resolve("hpcbudget"));
    }

    /** Takes all limits off, so that a site with a new store can use the lab. */
    public void restoreAndForget() {
        run("[ ! -e ../hpcbudget/head-node ] || ../hpcbudget/head-node restore");
        forgetHpcbudget();
    }

    @Override
    public void close() {
        Runtime.getRuntime().removeShutdownHook(stopAtExit);
        stop();
    }

    private void stop() {
        script("down.sh", folder.toString());
        Shell.delete(parent);
        ports.close();
    }

    private void script(String name, String... arguments) {
        String script = Shell.ROOT.resolve("tests/lab").resolve(name).toString();
        Shell.run(
                        parent,
                        Map.of(),
                        "",
                        Stream.concat(Stream.of(script), Stream.of(arguments)).toList())
                .output();
    }
}
