package hpcbudget.tests.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.aws.stack.AcceptedConfiguration;
import hpcbudget.cli.embedded.FolderBlobs;
import hpcbudget.cli.embedded.SqliteTable;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.cycle.Cycle;
import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.config.ConfigurationFiles;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.json.Json;
import hpcbudget.formats.mail.Mime;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.ItemTable;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.slurm.HeadNode;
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

/**
 * A site whose history is built by the production cycle, and then timed through a Sunday to Monday's start. A third of its
 * groups are under each policy, and nothing is ever dropped, so every day of the history bears on today's balances.
 */
public final class LargeSite implements InstantSource {
    private static final LocalDate MONDAY = LocalDate.of(2025, 12, 15);
    private static final Duration LEASE = Duration.ofMinutes(15);

    private static final Instant MIDNIGHT = DateRange.startOf(MONDAY);
    private static final int HOURS_TIMED = 20;

    record Result(int groups, int years, List<Meter.Reading> hourly, Meter.Reading weekly, long tableBytes) {}

    record Results(List<Result> sites, long peakMegabytes) {}

    private final int years;
    private final Path folder;
    private final List<Meter.Reading> hourly = new ArrayList<>();

    private final int groups;
    private final LocalDate firstDay;
    private final Meter meter = new Meter();
    private final ItemTable table;
    private final Blobs blobs;
    private final HeadNode headNode;
    private Instant now = Instant.EPOCH;

    private LargeSite(int groups, int years, Path folder) {
        this.groups = groups;
        this.years = years;
        this.folder = folder;
        this.firstDay = MONDAY.minusYears(years);
        this.table = meter.around(new SqliteTable(folder.resolve("state.db")));
        this.blobs = meter.around(new FolderBlobs(folder));
        SteadyWork work = new SteadyWork(
                groups,
                DateRange.startOf(firstDay).getEpochSecond(),
                DateRange.startOf(MONDAY.minusDays(8)).getEpochSecond());
        this.headNode = new HeadNode(meter.around(new SimulatedHeadNode(
                IntStream.range(0, groups).boxed().collect(toMap(group -> "g" + group, group -> "root")), work, this)));
    }

    /** The sites take turns, back and forth, so that a machine whose speed drifts favours none. The argument is a folder. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        List<LargeSite> sites = List.of(
                new LargeSite(100, 1, folder.resolve("tenth")),
                new LargeSite(1000, 1, folder.resolve("whole")),
                new LargeSite(1000, 2, folder.resolve("longer")));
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
                        site.years,
                        site.hourly,
                        site.cycle(MIDNIGHT),
                        site.folder.resolve("state.db").toFile().length()))
                .toList();

        long peak = Files.readAllLines(Path.of("/proc/self/status")).stream()
                .filter(line -> line.startsWith("VmHWM"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
        System.out.println(Json.pretty(new Results(results, peak / 1024)));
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
        assertThat(status.get(0).problems()).isEmpty();
        assertThat(status.get(0).groups())
                .hasSize(groups)
                .allMatch(group -> group.current() && group.state() == LimitStatus.State.ENFORCED);
        return meter.take(seconds, secondsCollectingGarbage() - collected, status.get(0));
    }

    private static double secondsCollectingGarbage() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                        .mapToLong(collector -> collector.getCollectionTime())
                        .sum()
                / 1e3;
    }

    /** Each day, another group's budget is a dollar higher, and yesterday's goes back. */
    private ConfigurationFiles.Checked configuration() {
        String yaml = """
                mode: enforce
                budgets: budgets.csv
                corePrice: {usdPerWeek: 16.8}
                costs: {costExplorer: {tag: Group}}
                cluster: {transport: ssm, cpusPerCore: 1}
                mail: {from: hpc@example.org, admin: admin@example.org}
                paced: {start: %s, end: %s, renew: true, carry: all}
                allocations:
                """.formatted(firstDay, firstDay.plusMonths(9).minusDays(1))
                + IntStream.range(0, groups)
                        .filter(group -> group % 3 == 0)
                        .mapToObj(group ->
                                "  - {group: g%1$d, cores: 60, start: %2$s, end: 2026-12-31, owner: g%1$d@example.org}\n"
                                        .formatted(group, firstDay))
                        .collect(joining());
        long edited = DateRange.dayOf(now).toEpochDay() % (groups / 3) * 3 + 1;
        String sheet = IntStream.range(0, groups)
                .filter(group -> group % 3 > 0)
                .mapToObj(group -> "g%1$d,%2$d,%3$s,g%1$d@example.org\n"
                        .formatted(group, group == edited ? 901 : 900, group % 3 == 1 ? "paced" : "core-limit"))
                .collect(joining("", "group,weeklyBudget,policy,owner\n", ""));
        return ConfigurationFiles.check(
                new InputFile("hpcbudget.yaml", yaml.getBytes(UTF_8)),
                name -> new InputFile(name, sheet.getBytes(UTF_8)));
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
