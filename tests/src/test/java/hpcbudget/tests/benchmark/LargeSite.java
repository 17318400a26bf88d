package hpcbudget.tests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.aws.stack.AcceptedConfiguration;
import hpcbudget.cli.embedded.FolderBlobs;
import hpcbudget.cli.embedded.SqliteTable;
import hpcbudget.core.app.ClusterPorts;
import hpcbudget.core.app.Exports;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.cycle.Cycle;
import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.app.repository.OrderRepository;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.ledger.EntryTotals;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.metering.bill.Cost;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.job.JobDay;
import hpcbudget.core.metering.machine.MachineSource;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.report.finance.SpendReport;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.config.ConfigurationFiles;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.json.Json;
import hpcbudget.formats.mail.Mime;
import hpcbudget.formats.report.FileExports;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.ItemTable;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.slurm.HeadNode;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.simulation.MeteredBill;
import hpcbudget.tests.simulation.SimulatedHeadNode;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A site whose history is built by the production cycle, and then timed through a Sunday to Monday's start. Nothing is ever dropped, so every day of the history bears on today's balances.
 */
public final class LargeSite implements InstantSource {
    private static final LocalDate MONDAY = LocalDate.of(2025, 12, 15);
    private static final Duration LEASE = Duration.ofMinutes(15);

    private static final Instant MIDNIGHT = DateRange.startOf(MONDAY);

    /**
     * What is timed, and in what heap.
     *
     * @param hours how many hourly cycles of each site
     * @param busyDays the last days of the history, which have all of their jobs
     * @param last the cycle that is timed after them
     */
    record Setup(int hours, int busyDays, Last last, int heapMegabytes) {
        /** The heap is that of a function of 1,024 MB. */
        static final Setup WHOLE_WEEK = new Setup(20, 8, Last.MONDAY, 819);

        /** One busy day. A cycle then has less else to do, so whatever is added to it weighs more. */
        static Setup brief(Last last) {
            return new Setup(12, 1, last, 819);
        }
    }

    record Result(
            int groups, int machinesADay, List<Meter.Reading> hourly, Meter.@Nullable Reading last, long tableBytes) {
        /** A mean, because some work falls only on every few cycles. */
        double hourlyCpuSeconds() {
            return hourly.stream().collect(averagingDouble(Meter.Reading::cpuSeconds));
        }
    }

    enum Last {
        NONE,
        WITH_A_NEW_GROUP,
        MONDAY
    }

    record Results(List<Result> sites, long peakMegabytes) {}

    /** No cycle reads an export, so the history is built without them. */
    private static final class NoExports implements Exports {
        @Override
        public void decisions(WeeklyDecisions week, List<WeeklyDecisions> year) {}

        @Override
        public void jobs(JobDay file, Function<ChargedJob, Cost> costs) {}

        @Override
        public void report(SpendReport report) {}
    }

    private final SiteShape shape;
    private final Path folder;
    private final List<Meter.Reading> hourly = new ArrayList<>();

    private final int groups;
    private final LocalDate firstDay;
    private final Meter meter = new Meter();
    private final ItemTable table;
    private final Blobs blobs;
    private final SteadyWork work;
    private final List<ClusterPorts> clusters;
    private Instant now = Instant.EPOCH;
    private int added;
    private boolean built;

    private LargeSite(SiteShape shape, int busyDays, Path folder) {
        this.shape = shape;
        this.groups = shape.groups();
        this.folder = folder;
        this.firstDay = MONDAY.minusMonths(shape.months());
        this.table = meter.around(new SqliteTable(folder.resolve("state.db")));
        this.blobs = meter.around(new FolderBlobs(folder));
        this.work = work(shape.jobsPerWeek(), busyDays);
        this.clusters = shape.features() == SiteShape.Features.ALL_OF_TWO_CLUSTERS
                ? List.of(cluster("cloud", work), cluster("campus", work(shape.jobsPerWeek() / 10, busyDays)))
                : List.of(cluster(Settings.Cluster.UNNAMED, work));
    }

    private SteadyWork work(int jobsPerWeek, int busyDays) {
        return new SteadyWork(
                groups,
                shape.members(),
                jobsPerWeek,
                DateRange.startOf(firstDay).getEpochSecond(),
                DateRange.startOf(MONDAY.minusDays(busyDays)).getEpochSecond());
    }

    private ClusterPorts cluster(String name, SteadyWork jobs) {
        HeadNode headNode = new HeadNode(meter.around(
                new SimulatedHeadNode(shape.accounts(), shape.reserves() ? new QueuedWork(jobs) : jobs, this)));
        return new ClusterPorts(name, Optional.of(headNode), Optional.of(headNode), Optional.empty(), Optional.empty());
    }

    /** The sites take turns, back and forth, so that a machine whose speed drifts favours none. The arguments are a folder, and in JSON the setup and each site's shape. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        Setup setup = Json.readPart(arguments[1].getBytes(UTF_8), Setup.class);
        List<LargeSite> sites = new ArrayList<>();
        for (int index = 2; index < arguments.length; index++) {
            sites.add(new LargeSite(
                    Json.readPart(arguments[index].getBytes(UTF_8), SiteShape.class),
                    setup.busyDays(),
                    folder.resolve("site-" + index)));
        }

        sites.forEach(site -> site.buildHistory(setup.hours()));
        List<LargeSite> turns = new ArrayList<>(sites);
        for (int hours = setup.hours(); hours > 0; hours--) {
            for (LargeSite site : turns) {
                site.hourly.add(site.cycle(MIDNIGHT.minus(Duration.ofHours(hours))));
            }
            Collections.reverse(turns);
        }
        List<Result> results = sites.stream()
                .map(site -> new Result(
                        site.groups,
                        site.work.nodes(),
                        site.hourly,
                        site.finish(setup.last()),
                        site.folder.resolve("state.db").toFile().length()))
                .toList();

        long peak = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
        System.out.println(Json.pretty(new Results(results, peak / 1024)));
    }

    /** In a process with the function's memory and compiler. */
    static Results time(Path folder, Setup setup, SiteShape... shapes) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Shell.java(),
                "-Xmx" + setup.heapMegabytes() + "m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                LargeSite.class.getName(),
                folder.toString(),
                Json.pretty(setup)));
        Stream.of(shapes).map(Json::pretty).forEach(command::add);
        Process process = new ProcessBuilder(command)
                .redirectError(folder.resolve("errors").toFile())
                .start();
        byte[] answer = process.getInputStream().readAllBytes();
        assertThat(process.waitFor()).as(Shell.read(folder.resolve("errors"))).isZero();
        return Json.readPart(answer, Results.class);
    }

    private Meter.@Nullable Reading finish(Last last) {
        added = last == Last.WITH_A_NEW_GROUP ? 1 : 0;
        return last == Last.NONE ? null : cycle(last == Last.MONDAY ? MIDNIGHT : MIDNIGHT.minusSeconds(1));
    }

    /** All at once, without the time that a commit for each takes. */
    private void enterHistory() {
        RecordType<LedgerEntry> type = new RecordType<>("entries", LedgerEntry.class);
        List<LedgerEntry> entries = shape.ledger(firstDay);
        try (StoreSession session = new JsonStore(table, blobs, this).lease(LEASE)) {
            session.commitInPieces(
                    entries.stream().map(entry -> type.put(entry.id(), entry)).toList());
            session.commit(List.of(new RecordType<>("entry-totals", EntryTotals.class).delete()));
            for (int index = 0; index < entries.size(); index += 100) {
                Instant at = entries.get(index).at();
                new OrderRepository(session)
                        .add(new AdminOrder(
                                AdminOrder.Kind.BOOST,
                                new GroupName("g2"),
                                new AccountName("g2"),
                                Money.of("1000"),
                                DateRange.dayOf(at),
                                at,
                                "admin",
                                "a deadline"));
            }
        }
    }

    private void buildHistory(int hoursTimed) {
        Map<String, List<BudgetRow>> usual = rows(group -> false);
        Map<String, List<BudgetRow>> raised = rows(group -> true);
        // The bill can be read a year back, so two cycles a year miss none of it.
        firstDay.plusDays(10)
                .datesUntil(DateRange.later(firstDay.plusDays(10), MONDAY.minusMonths(1)), Period.ofMonths(6))
                .forEach(day -> {
                    cycle(DateRange.startOf(day));
                    editBudgets(
                            new DateRange(
                                    day.plusDays(1),
                                    DateRange.earlier(day.plusMonths(6), MONDAY.minusDays(1))
                                            .minusDays(1)),
                            usual,
                            raised);
                });
        enterHistory();
        // Two cycles catch up with the busy week, and the third files it as hourly cycles would have.
        cycle(MIDNIGHT.minus(Duration.ofHours(hoursTimed + 3)));
        cycle(MIDNIGHT.minus(Duration.ofHours(hoursTimed + 2)));
        built = true;
        cycle(MIDNIGHT.minus(Duration.ofHours(hoursTimed + 1)));
    }

    /** Puts each day's edit on record as its cycle would, without the time that hundreds of cycles take. */
    private void editBudgets(DateRange days, Map<String, List<BudgetRow>> usual, Map<String, List<BudgetRow>> raised) {
        RecordType<BudgetRow.Edit> type = new RecordType<>("budgets", BudgetRow.Edit.class);
        try (StoreSession session = new JsonStore(table, blobs, this).lease(LEASE)) {
            session.commitInPieces(days.days().stream()
                    .map(day -> {
                        String back = "g" + shape.raisedOn(day.minusDays(1));
                        String up = "g" + shape.raisedOn(day);
                        return type.put(
                                day.toString(), new BudgetRow.Edit(Map.of(back, usual.get(back), up, raised.get(up))));
                    })
                    .toList());
        }
    }

    private Map<String, List<BudgetRow>> rows(IntPredicate raised) {
        return configuration(raised).configuration().settings().budgets().stream()
                .collect(groupingBy(BudgetRow::storageKey));
    }

    private Meter.Reading cycle(Instant at) {
        now = at;
        // As in a function that has just started, no earlier cycle's garbage is left to collect.
        System.gc();
        double collected = secondsCollectingGarbage();

        double cpu = Figures.cpuSeconds();
        int edited = shape.raisedOn(DateRange.dayOf(at));
        List<CycleStatus> status = new ArrayList<>();
        double seconds = Figures.seconds(() -> {
            Mime mime = new Mime();
            Ports ports = new Ports(
                    Optional.of(new MeteredBill(this::bill)),
                    null,
                    clusters,
                    Optional.<MachineSource>of(() -> work.machines(
                                    now.getEpochSecond(), Money.of("80").times(groups)))
                            .filter(unused -> shape.everything()),
                    built ? mime::encode : letter -> {},
                    built ? new FileExports(blobs) : new NoExports(),
                    this,
                    Runnable::run);
            try (StoreSession session = new JsonStore(table, blobs, this).lease(LEASE)) {
                Settings settings = AcceptedConfiguration.of(session, () -> configuration(group -> group == edited))
                        .configuration()
                        .settings();
                status.add(new Cycle(settings, ports)
                        .run(session, new Trigger(at, Trigger.Scope.ALL, at.plus(LEASE), List.of())));
            }
        });
        Meter.Reading reading =
                meter.take(seconds, Figures.cpuSeconds() - cpu, secondsCollectingGarbage() - collected, status.get(0));

        assertThat(status.get(0).problems())
                .allMatch(problem -> problem.key().matches("(slurm/unbudgeted|reserve/guessed|reserve/ceiling).*")
                        || (!built && problem.key().startsWith("meter/")));
        assertThat(status.get(0).groups())
                .hasSize(groups + added + shape.departments())
                .allMatch(group -> group.current() && group.state() == LimitStatus.State.ENFORCED);
        return reading;
    }

    private static double secondsCollectingGarbage() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                        .mapToLong(collector -> collector.getCollectionTime())
                        .sum()
                / 1e3;
    }

    private ConfigurationFiles.Checked configuration(IntPredicate raised) {
        return ConfigurationFiles.check(
                new InputFile("hpcbudget.yaml", shape.yaml(firstDay).getBytes(UTF_8)),
                name -> new InputFile(name, sheet(name, raised).getBytes(UTF_8)));
    }

    private String sheet(String name, IntPredicate raised) {
        return switch (name) {
            case "funds.csv" -> shape.funds(firstDay);
            case "members.csv" -> shape.memberSheet();
            default -> shape.budgets(raised, added);
        };
    }

    @Override
    public Instant instant() {
        return now;
    }

    private List<CostLine> bill(DateRange days) {
        return days.within(new DateRange(firstDay, DateRange.dayOf(now).minusDays(1))).days().stream()
                .flatMap(day -> IntStream.range(0, groups)
                        .mapToObj(group -> new CostLine(
                                day,
                                "g" + group,
                                new Money(50_000_000
                                        + new SplittableRandom(day.toEpochDay() * groups + group)
                                                .nextInt(60_000_000)))))
                .toList();
    }
}
