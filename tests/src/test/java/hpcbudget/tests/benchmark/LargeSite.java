package hpcbudget.tests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.aws.stack.AcceptedConfiguration;
import hpcbudget.cli.embedded.FolderBlobs;
import hpcbudget.cli.embedded.SqliteTable;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.cycle.Cycle;
import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.app.repository.OrderRepository;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.config.ConfigurationFiles;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.json.Json;
import hpcbudget.formats.mail.Mime;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.ItemTable;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.slurm.HeadNode;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.simulation.MeteredBill;
import hpcbudget.tests.simulation.SimulatedHeadNode;
import hpcbudget.tests.simulation.SimulatedPorts;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A site whose history is built by the production cycle, and then timed through a Sunday to Monday's start. A third of its
 * groups are under each policy, and nothing is ever dropped, so every day of the history bears on today's balances.
 */
public final class LargeSite implements InstantSource {
    private static final LocalDate MONDAY = LocalDate.of(2025, 12, 15);
    private static final Duration LEASE = Duration.ofMinutes(15);

    private static final Instant MIDNIGHT = DateRange.startOf(MONDAY);
    private static final int HOURS_TIMED = 20;

    record Result(
            int groups,
            int years,
            List<Meter.Reading> hourly,
            Meter.Reading weekly,
            Meter.Reading withNewGroup,
            long tableBytes) {
        /** A mean, because some work falls only on every few cycles. */
        double hourlySeconds() {
            return hourly.stream().collect(averagingDouble(Meter.Reading::seconds));
        }
    }

    record Results(List<Result> sites, long peakMegabytes) {}

    private final SiteShape shape;
    private final Path folder;
    private final List<Meter.Reading> hourly = new ArrayList<>();

    private final int groups;
    private final LocalDate firstDay;
    private final Meter meter = new Meter();
    private final ItemTable table;
    private final Blobs blobs;
    private final HeadNode headNode;
    private Instant now = Instant.EPOCH;
    private int added;

    private LargeSite(SiteShape shape, Path folder) {
        this.shape = shape;
        this.groups = shape.groups();
        this.folder = folder;
        this.firstDay = MONDAY.minusYears(shape.years());
        this.table = meter.around(new SqliteTable(folder.resolve("state.db")));
        this.blobs = meter.around(new FolderBlobs(folder));
        SteadyWork work = new SteadyWork(
                groups,
                shape.members(),
                DateRange.startOf(firstDay).getEpochSecond(),
                DateRange.startOf(MONDAY.minusDays(8)).getEpochSecond());
        this.headNode = new HeadNode(meter.around(new SimulatedHeadNode(
                IntStream.rangeClosed(0, groups).boxed().collect(toMap(group -> "g" + group, group -> "root")),
                work,
                this)));
    }

    /** The sites take turns, back and forth, so that a machine whose speed drifts favours none. The arguments are a folder, and each site's shape in JSON. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        List<LargeSite> sites = new ArrayList<>();
        for (int index = 1; index < arguments.length; index++) {
            sites.add(new LargeSite(
                    Json.readPart(arguments[index].getBytes(UTF_8), SiteShape.class), folder.resolve("site-" + index)));
        }
        sites.forEach(LargeSite::buildHistory);
        List<LargeSite> turns = new ArrayList<>(sites);
        for (int hours = HOURS_TIMED; hours > 0; hours--) {
            for (LargeSite site : turns) {
                site.hourly.add(site.cycle(MIDNIGHT.minus(Duration.ofHours(hours))));
            }
            Collections.reverse(turns);
        }
        List<Result> results = sites.stream()
                .map(site -> new Result(
                        site.groups,
                        site.shape.years(),
                        site.hourly,
                        site.cycle(MIDNIGHT),
                        site.addGroup(),
                        site.folder.resolve("state.db").toFile().length()))
                .toList();

        long peak = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
        System.out.println(Json.pretty(new Results(results, peak / 1024)));
    }

    /** In a process with the function's memory and compiler. */
    static Results time(Path folder, SiteShape... shapes) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Shell.java(),
                "-Xmx819m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                LargeSite.class.getName(),
                folder.toString()));
        Stream.of(shapes).map(Json::pretty).forEach(command::add);
        Process process = new ProcessBuilder(command)
                .redirectError(folder.resolve("errors").toFile())
                .start();
        byte[] answer = process.getInputStream().readAllBytes();
        assertThat(process.waitFor()).as(Shell.read(folder.resolve("errors"))).isZero();
        return Json.readPart(answer, Results.class);
    }

    private Meter.Reading addGroup() {
        added++;
        return cycle(MIDNIGHT.plus(Duration.ofHours(1)));
    }

    /** All at once, without the time that a commit for each takes. */
    private void enterHistory() {
        RecordType<LedgerEntry> type = new RecordType<>("entries", LedgerEntry.class);
        List<LedgerEntry> entries = IntStream.range(0, shape.entries())
                .mapToObj(index -> shape.entry(index, firstDay))
                .toList();
        try (StoreSession session = new JsonStore(table, blobs, this).lease(LEASE)) {
            session.commitInPieces(
                    entries.stream().map(entry -> type.put(entry.id(), entry)).toList());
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

    private void buildHistory() {
        LocalDate installed = firstDay.plusDays(10);
        installed.datesUntil(MONDAY.minusDays(1)).forEach(day -> {
            if (day.getDayOfMonth() == installed.getDayOfMonth()) {
                cycle(DateRange.startOf(day));
            } else {
                acceptBudgets(day);
            }
        });
        enterHistory();
        // Two cycles catch up with the busy week, and the third files it as hourly cycles would have.
        cycle(MIDNIGHT.minus(Duration.ofHours(HOURS_TIMED + 3)));
        cycle(MIDNIGHT.minus(Duration.ofHours(HOURS_TIMED + 2)));
        cycle(MIDNIGHT.minus(Duration.ofHours(HOURS_TIMED + 1)));
    }

    /** Puts a day's edit on record as its cycle would, without the time that hundreds of cycles take. */
    private void acceptBudgets(LocalDate day) {
        now = DateRange.startOf(day);
        try (StoreSession session = new JsonStore(table, blobs, this).lease(LEASE)) {
            new Repositories(session)
                    .budgets()
                    .accept(configuration().configuration().settings().budgets(), day);
        }
    }

    private Meter.Reading cycle(Instant at) {
        now = at;
        // As in a function that has just started, no earlier cycle's garbage is left to collect.
        System.gc();
        double collected = secondsCollectingGarbage();
        List<CycleStatus> status = new ArrayList<>();
        double seconds = Figures.seconds(() -> {
            Mime mime = new Mime();
            Ports ports = SimulatedPorts.of(new MeteredBill(this::bill), headNode, mime::encode, blobs, this);
            try (StoreSession session = new JsonStore(table, blobs, this).lease(LEASE)) {
                Settings settings = AcceptedConfiguration.of(session, this::configuration)
                        .configuration()
                        .settings();
                status.add(new Cycle(settings, ports)
                        .run(session, new Trigger(at, Trigger.Scope.ALL, at.plus(LEASE), List.of())));
            }
        });
        assertThat(status.get(0).problems()).allMatch(problem -> problem.key().equals("slurm/unbudgeted"));
        assertThat(status.get(0).groups())
                .hasSize(groups + added)
                .allMatch(group -> group.current() && group.state() == LimitStatus.State.ENFORCED);
        return meter.take(seconds, secondsCollectingGarbage() - collected, status.get(0));
    }

    private static double secondsCollectingGarbage() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                        .mapToLong(collector -> collector.getCollectionTime())
                        .sum()
                / 1e3;
    }

    private ConfigurationFiles.Checked configuration() {
        return ConfigurationFiles.check(
                new InputFile("hpcbudget.yaml", shape.yaml(firstDay).getBytes(UTF_8)),
                name -> new InputFile(
                        name,
                        (name.equals("funds.csv") ? shape.funds(firstDay) : shape.budgets(DateRange.dayOf(now), added))
                                .getBytes(UTF_8)));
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
