package hpcbudget.tests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.cli.embedded.FolderBlobs;
import hpcbudget.cli.embedded.SqliteTable;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.cycle.Cycle;
import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.mail.Mime;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.slurm.HeadNode;
import hpcbudget.slurm.Transport;
import hpcbudget.tests.simulation.Job;
import hpcbudget.tests.simulation.MeteredBill;
import hpcbudget.tests.simulation.SimulatedHeadNode;
import hpcbudget.tests.simulation.SimulatedPorts;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same groups and jobs on one cluster and spread over five, with every group on every cluster. {@code -Dgroups} sets the size. */
class ClustersBenchmark {
    private static final int GROUPS = Integer.getInteger("groups", 1000);
    private static final int HOURS_TIMED = 9;
    private static final Instant FIRST_TIMED = Instant.parse("2025-03-12T03:00:00Z");
    private static final Duration LEASE = Duration.ofMinutes(15);

    @TempDir
    private Path folder;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private Instant now = FIRST_TIMED;

    @AfterEach
    void stopThreads() {
        threads.shutdown();
    }

    @Test
    void fiveClustersAgainstOne() {
        long start = Instant.parse("2025-01-01T00:00:00Z").getEpochSecond();
        List<Job> jobs = new SteadyWork(
                        GROUPS,
                        1,
                        1000,
                        start,
                        Instant.parse("2025-03-11T00:00:00Z").getEpochSecond())
                .between(start, FIRST_TIMED.plus(Duration.ofHours(HOURS_TIMED)).getEpochSecond())
                .toList();
        Site one = new Site(1, jobs);
        Site five = new Site(5, jobs);

        for (int hour = -3; hour < HOURS_TIMED; hour++) {
            now = FIRST_TIMED.plus(Duration.ofHours(hour));
            // They take turns at going first, so that a machine whose speed drifts favours neither.
            for (Site site : hour % 2 == 0 ? List.of(one, five) : List.of(five, one)) {
                System.gc();
                double seconds = Figures.seconds(site::cycle);
                if (hour >= 0) {
                    site.seconds.add(seconds);
                }
            }
        }

        assertThat(five.usage()).isNotEmpty().isEqualTo(one.usage());
        Figures.report(
                "An hourly cycle of %d groups: %.2f s on one cluster and %.2f s on five, or %.2f times as long; %d and %d commands to head nodes"
                        .formatted(
                                GROUPS,
                                Figures.median(one.seconds),
                                Figures.median(five.seconds),
                                Figures.median(five.seconds) / Figures.median(one.seconds),
                                one.commands.get(),
                                five.commands.get()));
    }

    /** A third of its groups are under each policy. */
    private final class Site {
        final List<Double> seconds = new ArrayList<>();
        final AtomicInteger commands = new AtomicInteger();

        private final Map<String, HeadNode> headNodes = new TreeMap<>();
        private final Path home;
        private final SqliteTable table;
        private List<GroupStatus> groups = List.of();

        Site(int clusters, List<Job> jobs) {
            home = folder.resolve("of-" + clusters);
            table = new SqliteTable(home.resolve("state.db"));
            Map<String, String> parents =
                    IntStream.range(0, GROUPS).boxed().collect(toMap(group -> "g" + group, group -> "root"));
            jobs.stream().collect(groupingBy(job -> "c" + job.id() % clusters)).forEach((name, own) -> {
                Transport simulated = new SimulatedHeadNode(parents, new ListedWork(own), () -> now);
                headNodes.put(name, new HeadNode((verb, request) -> {
                    commands.incrementAndGet();
                    return simulated.run(verb, request);
                }));
            });
        }

        void cycle() {
            commands.set(0);
            Blobs blobs = new FolderBlobs(home);
            Ports ports = SimulatedPorts.of(
                    Optional.of(new MeteredBill(this::bill)), headNodes, new Mime()::encode, blobs, () -> now, threads);
            try (StoreSession session = new JsonStore(table, blobs, () -> now).lease(LEASE)) {
                CycleStatus status = new Cycle(settings(), ports)
                        .run(session, new Trigger(now, Trigger.Scope.ALL, now.plus(LEASE), List.of()));
                assertThat(status.problems()).noneMatch(Problem::failure);
                groups = status.groups();
            }
            assertThat(groups)
                    .hasSize(GROUPS)
                    .allMatch(group -> group.current() && group.state() == LimitStatus.State.ENFORCED);
        }

        List<ServiceUnits> usage() {
            return groups.stream()
                    .flatMap(group -> group.under(AllocationStatus.class).stream())
                    .map(AllocationStatus::usage)
                    .toList();
        }

        private Settings settings() {
            String yaml = """
                    mode: enforce
                    budgets: budgets.csv
                    corePrice: {usdPerWeek: 16.8}
                    costs: {costExplorer: {tag: Group}}
                    mail: {from: hpc@example.org, admin: admin@example.org}
                    paced: {start: 2025-01-01, end: 2025-12-31}
                    clusters: [%s]
                    allocations: [%s]
                    """.formatted(
                            headNodes.keySet().stream()
                                    .map("{name: %1$s, transport: local, slurmConf: %1$s, cpusPerCore: 1}"::formatted)
                                    .collect(joining(", ")),
                            IntStream.range(0, GROUPS)
                                    .filter(group -> group % 3 == 0)
                                    .mapToObj("{group: g%d, cores: 60, start: 2025-01-01, end: 2025-12-31}"::formatted)
                                    .collect(joining(", ")));
            String sheet = IntStream.range(0, GROUPS)
                    .filter(group -> group % 3 > 0)
                    .mapToObj(group -> "g%d,900,%s\n".formatted(group, group % 3 == 1 ? "paced" : "core-limit"))
                    .collect(joining("", "group,weeklyBudget,policy\n", ""));
            return Configuration.read(
                            new InputFile("hpcbudget.yaml", yaml.getBytes(UTF_8)),
                            name -> new InputFile(name, sheet.getBytes(UTF_8)),
                            Configuration.RunLocation.NOWHERE)
                    .settings();
        }

        private List<CostLine> bill(DateRange days) {
            return days
                    .within(new DateRange(
                            LocalDate.of(2025, 1, 1), DateRange.dayOf(now).minusDays(1)))
                    .days()
                    .stream()
                    .flatMap(day -> IntStream.range(0, GROUPS)
                            .mapToObj(group -> new CostLine(day, "g" + group, Money.of("80"))))
                    .toList();
        }
    }

    /** Its running jobs are in the queue, so that the shares have work to follow. */
    private record ListedWork(List<Job> jobs) implements SimulatedHeadNode.Workload {
        @Override
        public Stream<Job> between(long from, long to) {
            return jobs.stream().filter(job -> job.start() <= to && job.end() >= from);
        }

        @Override
        public long countedMinutes(String account, long now) {
            return 1_000_000;
        }

        @Override
        public String queue(long now) {
            return between(now + 1, now)
                    .map(job -> "%d|%d|%s|ana|normal|RUNNING|%2$d|%2$d|1:00:00|cpu=%d,node=1|main|%1$d|OK|None"
                            .formatted(job.id(), job.start(), job.account(), job.cpus()))
                    .collect(joining("\n"));
        }
    }
}
