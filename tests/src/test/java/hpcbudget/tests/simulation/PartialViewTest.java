package hpcbudget.tests.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.cli.embedded.FolderBlobs;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.cycle.Cycle;
import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.policy.paced.PacedStatus;
import hpcbudget.core.report.mail.Email;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.config.ConfigurationFiles;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.slurm.HeadNode;
import hpcbudget.tests.lab.CliSandbox;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gaps in what a cycle knows that the simulated year does not have. */
class PartialViewTest implements SimulatedHeadNode.Workload {
    private static final String BUDGETS = """
            budgets: budgets.csv
            corePrice: {usdPerWeek: 16.8}
            costs: {costExplorer: {tag: Group}}
            """;

    private final MemoryTable table = new MemoryTable();
    private final List<Email> letters = Collections.synchronizedList(new ArrayList<>());
    private final List<Job> jobs = new ArrayList<>();
    private final List<CostLine> bill = new ArrayList<>();
    private final SimulatedHeadNode slurm = new SimulatedHeadNode(Map.of("geo", "root"), this, this::now);

    @TempDir
    private Path folder;

    private Instant now;
    private boolean sacctFails;

    @Test
    void aBillThatTheJobsContradictIsNotBelievedOnceTheyCannotBeRead() {
        bill.add(new CostLine(LocalDate.parse("2025-03-04"), "geo", Money.of("1400")));
        run("2025-03-10T00:00:00Z", BUDGETS);
        ran("2025-03-11T00:00:00Z", 10);
        assertThat(run("2025-03-17T00:00:00Z", BUDGETS).problems())
                .extracting(Problem::key)
                .contains("bill/contradicted");

        sacctFails = true;
        run("2025-03-17T01:00:00Z", BUDGETS);

        assertThat(slurm.values).containsEntry("account_cpus geo", "20");
    }

    @Test
    void aPacedBalanceIsNotWorkedOutWithoutTheJobsThatAreNotBilledYet() {
        String paced = BUDGETS + "policy: paced\npaced: {start: 2025-03-01, end: 2025-12-31}\n";
        ran("2025-03-01T00:00:00Z", 10);
        GroupStatus before = run("2025-03-01T12:00:00Z", paced).groups().get(0);

        sacctFails = true;
        GroupStatus after = run("2025-03-01T13:00:00Z", paced).groups().get(0);

        assertThat(after.current()).isFalse();
        assertThat(after.under(PacedStatus.class)).isPresent().isEqualTo(before.under(PacedStatus.class));
    }

    @Test
    void useThatHasNoRateIsNotGivenBack() {
        String allocation = """
                allocations: [{group: geo, cores: 10, start: 2025-03-01, end: 2025-12-31}]
                rates: {unitsPerNodeHour: 72, nodeTypes: [{name: other, partitions: [other], cpus: 72}]}
                """;
        ran("2025-03-01T01:00:00Z", 10);
        run("2025-03-01T00:00:00Z", allocation);
        String limit = slurm.values.get("account_cpu_minutes geo");

        assertThat(run("2025-03-01T12:00:00Z", allocation).problems())
                .extracting(Problem::key)
                .contains("rates/main");
        assertThat(slurm.values.get("account_cpu_minutes geo")).isNotNull().isEqualTo(limit);
    }

    @Test
    void aDumpWaitsForTheClusterThatSaysWhoPaysForItsJobs() {
        CliSandbox site = new CliSandbox(folder, Map.of("PATH", folder.toString()))
                .write("jobs.txt", "JobID|Account|NCPUS|Start|Elapsed\n1|geo-students|4|2025-03-04T00:00:00|01:00:00\n")
                .write("hpcbudget.yaml", "usage: {file: jobs.txt}\ncluster: {transport: local, cpusPerCore: 1}\n");
        assertThat(site.run("run --at 2025-03-05").err()).contains("The cluster could not be read");
        assertThat(site.json("usage --at 2025-03-05").get("coreHours").asInt()).isZero();

        site.write("hpcbudget.yaml", "usage: {file: jobs.txt}\n")
                .run("run --at 2025-03-05")
                .output();

        assertThat(site.json("usage --at 2025-03-05").get("coreHours").asInt()).isEqualTo(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"status", "turn", "told", "holdings", "proposals", "job-cursor", "cost-cursor"})
    void aRecordThatCanBeWorkedOutAgainIsReplaced(String collection) {
        String site = BUDGETS + "mail: {from: hpc@example.org, admin: admin@example.org}\n";
        slurm.values.put("account_cpus geo", "500");
        bill.add(new CostLine(LocalDate.parse("2025-03-04"), "geo", Money.of("100")));
        run("2025-03-10T00:00:00Z", site);
        table.damage(collection, new Random(1));

        CycleStatus mending = run("2025-03-10T01:00:00Z", site);

        assertThat(mending.problems()).extracting(Problem::key).containsExactly("store/repaired/" + collection);
        assertThat(mending.changes()).isEmpty();
        assertThat(letters)
                .filteredOn(letter -> letter.toString().contains("A damaged record was replaced"))
                .isNotEmpty();
        assertThat(run("2025-03-10T02:00:00Z", site).problems()).isEmpty();
        assertThat(slurm.originals).containsEntry("account_cpus geo", "500");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cost", "usage", "weeks", "budgets"})
    void aRecordThatCannotIsReportedOnceAndLiftsNoLimit(String collection) {
        String site = BUDGETS + "mail: {from: hpc@example.org, admin: admin@example.org}\n";
        bill.add(new CostLine(LocalDate.parse("2025-03-04"), "geo", Money.of("1400")));
        ran("2025-03-04T00:00:00Z", 10);
        run("2025-03-10T00:00:00Z", site);
        table.damage(collection, new Random(1));

        assertThat(run("2025-03-10T01:00:00Z", site).failed()).isTrue();
        run("2025-03-10T02:00:00Z", site);

        assertThat(slurm.values).containsEntry("account_cpus geo", "20");
        assertThat(letters)
                .filteredOn(letter -> letter.toString().contains("The stored record " + collection))
                .hasSize(1);
    }

    @Override
    public Stream<Job> between(long from, long to) {
        if (sacctFails) {
            throw new UnavailableException("sacct timed out.");
        }
        return jobs.stream().filter(job -> job.start() <= to && job.end() >= from);
    }

    @Override
    public long countedMinutes(String account, long time) {
        return jobs.stream().mapToLong(job -> job.cpuSeconds(0, time)).sum() / 60;
    }

    private Instant now() {
        return now;
    }

    private void ran(String from, int hours) {
        long start = Instant.parse(from).getEpochSecond();
        jobs.add(new Job(jobs.size() + 1L, "geo", 72, start, start + hours * 3600L, false));
    }

    private CycleStatus run(String at, String more) {
        now = Instant.parse(at);
        String yaml = "mode: enforce\ncluster: {transport: ssm, cpusPerCore: 1}\n" + more;
        Settings settings = ConfigurationFiles.check(
                        new InputFile("hpcbudget.yaml", yaml.getBytes(UTF_8)),
                        name -> new InputFile(name, "geo,700\n".getBytes(UTF_8)))
                .configuration()
                .settings();
        HeadNode headNode = new HeadNode(slurm);
        FolderBlobs blobs = new FolderBlobs(folder);
        Ports ports = SimulatedPorts.of(new MeteredBill(this::billed), headNode, letters::add, blobs, this::now);
        try (StoreSession session = new JsonStore(table, blobs, this::now).lease(Run.LEASE)) {
            return new Cycle(settings, ports)
                    .run(session, new Trigger(now, Trigger.Scope.ALL, now.plus(Run.LEASE), List.of()));
        }
    }

    private List<CostLine> billed(DateRange days) {
        return bill.stream().filter(line -> days.contains(line.day())).toList();
    }
}
