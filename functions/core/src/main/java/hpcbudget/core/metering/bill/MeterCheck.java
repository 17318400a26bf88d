package hpcbudget.core.metering.bill;

import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.meter.CostBearer;
import hpcbudget.core.metering.meter.MeterDay;
import hpcbudget.core.metering.meter.MeterLine;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds where the meter cannot be trusted: it misses some time, or it is far from the bill. */
public final class MeterCheck {
    /** A meter is far from the bill if they differ by more than this share of the larger, and by more than {@link #TRIFLE}. */
    private static final int FAR_PERCENT = 20;

    private static final Money TRIFLE = Money.of("10");

    /** Less than this share of the CPU time can be unmetered and not be worth a warning. */
    private static final int UNMETERED_PERCENT = 1;

    private MeterCheck() {}

    /** Of these recent days, those through {@code settledThrough} are held against the bill. */
    public static List<Problem> problems(
            SortedMap<LocalDate, MeterDay> days, List<CostLine> bill, LocalDate settledThrough, CostRules rules) {
        if (days.isEmpty()) {
            return List.of();
        }
        SortedMap<LocalDate, MeterDay> settled = days.headMap(settledThrough.plusDays(1));
        List<CostLine> billed = bill.stream()
                .filter(line -> settled.containsKey(line.day()) && !line.overhead())
                .toList();
        return Stream.of(
                        unmeteredTime(days),
                        settled.isEmpty() ? Optional.<Problem>empty() : distance(settled, billed),
                        notShared(days, bill, rules))
                .flatMap(Optional::stream)
                .toList();
    }

    private static Optional<Problem> unmeteredTime(SortedMap<LocalDate, MeterDay> days) {
        long percent = unmeteredPercent(lines(days));
        if (percent < UNMETERED_PERCENT) {
            return Optional.empty();
        }
        SortedSet<String> queues = lines(days).stream()
                .filter(line -> line.bearer().lacksMeter())
                .map(line -> Text.quote(line.bearer().pool().queue()))
                .collect(toCollection(TreeSet::new));

        return Optional.of(
                Problem.warning(
                        "meter/unmetered",
                        "Some jobs are unmetered",
                        "From " + span(days) + ", " + percent + "% of the jobs' CPU time, in "
                                + Text.list(List.copyOf(queues))
                                + ", ran on no machine that the meter knows. It is priced by service units, which without rates count CPUs and no GPUs. "
                                + (anyUnknownMachines(days)
                                        ? "Some machines are on record without their price, size or node."
                                        : "Check that every machine is recorded under its Slurm node name, and that the jobs have a NodeList.")));
    }

    private static Optional<Problem> distance(SortedMap<LocalDate, MeterDay> settled, List<CostLine> bill) {
        Money metered = MeterLine.cost(lines(settled));
        Money billed = Money.sum(bill.stream().map(CostLine::amount));
        Money larger = metered.atLeast(billed);
        Money apart = new Money(Math.abs(metered.minus(billed).micros()));
        if (!apart.exceeds(TRIFLE) || !apart.exceeds(larger.scaled(FAR_PERCENT, 100))) {
            return Optional.empty();
        }
        return Optional.of(Problem.warning(
                "meter/far-from-bill",
                "The meter is far from the bill",
                "From " + span(settled) + ", the meter has " + metered + " and the bill has " + billed + ". "
                        + (metered.exceeds(billed) ? whyHigh(settled, billed, apart) : whyLow(settled))
                        + " Settled days follow the bill; later ones follow the meter where it is the larger."));
    }

    private static String whyHigh(SortedMap<LocalDate, MeterDay> days, Money billed, Money excess) {
        Money empty = Money.sum(days.values().stream()
                .flatMap(day -> day.waste().stream())
                .map(line -> line.waste().empty()));
        if (billed.micros() <= 0) {
            return "The bill probably leaves these machines out: check its filters, or that the cost file covers those days.";
        }
        return empty.times(2).exceeds(excess)
                ? "Machines that ran no job account for " + empty
                        + ", so some have probably ended without their end being recorded."
                : "A Savings Plan, a reservation or a discount probably makes machines cheaper than their recorded prices.";
    }

    private static String whyLow(SortedMap<LocalDate, MeterDay> days) {
        return unmeteredPercent(lines(days)) >= UNMETERED_PERCENT || anyUnknownMachines(days)
                ? "Machines are probably missing from the record, or lack their price."
                : "The bill probably includes more than compute nodes, such as the head node, storage or licences; otherwise the recorded prices are too low.";
    }

    /** What a group is metered for would fall away when its day settles. */
    private static Optional<Problem> notShared(
            SortedMap<LocalDate, MeterDay> days, List<CostLine> bill, CostRules rules) {
        boolean lost = rules.split() == CostRules.Split.NONE
                && !bill.isEmpty()
                && bill.stream().allMatch(line -> line.group().isBlank())
                && lines(days).stream()
                        .anyMatch(line -> line.bearer().kind() == CostBearer.Kind.JOBS
                                && line.bearer().tag().isEmpty());
        if (!lost) {
            return Optional.empty();
        }
        return Optional.of(Problem.warning(
                        "meter/not-shared",
                        "The bill for shared machines is charged to no group",
                        "Jobs are metered on machines that have no group's tag, and the bill names no group. Once a day has settled, its cost will count against nobody.")
                .withFix("costs: {split: jobs}"));
    }

    private static boolean anyUnknownMachines(SortedMap<LocalDate, MeterDay> days) {
        return days.values().stream().anyMatch(day -> day.unknownMachines() > 0);
    }

    private static long unmeteredPercent(List<MeterLine> lines) {
        long unmetered = MeterLine.use(lines.stream()
                        .filter(line -> line.bearer().lacksMeter())
                        .toList())
                .cpuSeconds();
        return ExactMath.scale(unmetered, 100, Math.max(1, MeterLine.use(lines).cpuSeconds()));
    }

    private static List<MeterLine> lines(SortedMap<LocalDate, MeterDay> days) {
        return days.values().stream().flatMap(day -> day.lines().stream()).toList();
    }

    private static DateRange span(SortedMap<LocalDate, MeterDay> days) {
        return new DateRange(days.firstKey(), days.lastKey());
    }
}
