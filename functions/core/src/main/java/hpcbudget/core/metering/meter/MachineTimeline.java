package hpcbudget.core.metering.meter;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.common.Money;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachineSize;
import hpcbudget.core.metering.machine.MeterRules;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;

/**
 * Walks through one machine's life from one start or end of a job to the next, and gives each stretch to the jobs that answer for it.
 *
 * <p>It keeps a running total of what a job with the whole machine's share would have been given. A job's part is its share of the growth of that total while it ran, so the work does not grow with the number of jobs that run together.
 */
final class MachineTimeline {
    private static final long WHOLE = MachineSize.WHOLE;
    private static final long DAY = 86_400;

    /** One job's time on the machine. */
    static final class Stay {
        final NodeJobs.Run run;
        private final long start;
        private final long end;
        private final long share;
        private Waste totalAtStart = Waste.NONE;
        private Waste given = Waste.NONE;

        private Stay(NodeJobs.Run run, Machine machine) {
            this.run = run;
            this.start = Math.max(run.began, machine.firstSecond());
            this.end = Math.min(run.ended, machine.billedUntil());
            this.share = machine.size().share(run.job.attempt().resources());
        }

        Waste given() {
            return given;
        }
    }

    private final Machine machine;
    private final MeterRules.Margins margins;
    private final long from;
    private final long to;
    private final List<Stay> stays;

    /** In order of their starts. Those that have ended leave only when they reach the end. */
    private final Deque<Stay> started = new ArrayDeque<>();

    private Waste perWholeShare = Waste.NONE;
    private Money empty = Money.ZERO;
    private long sharesInUse;
    private int widerThanHalf;
    private int widerThanQuarter;

    /** Only the seconds between {@code from} and {@code to} are priced. */
    MachineTimeline(Machine machine, NodeJobs jobs, MeterRules.Margins margins, long from, long to) {
        this.machine = machine;
        this.margins = margins;
        this.from = Math.max(from, machine.firstSecond());
        this.to = Math.min(to, machine.billedUntil());
        this.stays = jobs.on(machine).stream()
                .map(run -> new Stay(run, machine))
                .sorted(comparingLong(stay -> stay.start))
                .toList();
        walk(!jobs.ranEarlierOn(machine));
    }

    List<Stay> stays() {
        return stays;
    }

    /** The cost of the time that is neither a job's, nor its boot, nor its idle time. */
    Money empty() {
        return empty;
    }

    Money total() {
        return cost(from, to);
    }

    private void walk(boolean fresh) {
        Deque<Stay> toStart = new ArrayDeque<>(stays);
        Deque<Stay> toEnd =
                stays.stream().sorted(comparingLong(stay -> stay.end)).collect(toCollection(ArrayDeque::new));
        List<Stay> endedLast = List.of();
        long time = machine.firstSecond();
        while (!toEnd.isEmpty()) {
            long next = Math.min(toEnd.element().end, toStart.isEmpty() ? Long.MAX_VALUE : toStart.element().start);
            List<Stay> starting = take(toStart, stay -> stay.start == next);
            if (sharesInUse > 0) {
                busy(time, next);
            } else if (!endedLast.isEmpty()) {
                afterJobs(endedLast, time, next, next - margins.boot().toSeconds());
            } else {
                beforeJobs(fresh ? starting : List.of(), time, next);
            }
            starting.forEach(this::start);
            endedLast = take(toEnd, stay -> stay.end == next);
            endedLast.forEach(this::end);
            time = next;
        }
        afterJobs(endedLast, time, machine.billedUntil(), machine.billedUntil());
    }

    private void start(Stay stay) {
        stay.totalAtStart = perWholeShare;
        started.add(stay);
        count(stay, 1);
    }

    private void end(Stay stay) {
        stay.given = stay.given.plus(perWholeShare.minus(stay.totalAtStart).scaled(stay.share, WHOLE));
        stay.totalAtStart = Waste.NONE;
        count(stay, -1);
    }

    private void count(Stay stay, int sign) {
        sharesInUse += sign * stay.share;
        widerThanHalf += stay.share > WHOLE / 2 ? sign : 0;
        widerThanQuarter += stay.share > WHOLE / 4 ? sign : 0;
    }

    private void busy(long first, long last) {
        while (started.getLast().end <= first) {
            started.removeLast();
        }
        Money cost = cost(first, last);
        long free = Math.max(0, WHOLE - sharesInUse);
        Money unused = cost.scaled(free, WHOLE);
        Waste.Savings savings = new Waste.Savings(
                widerThanHalf > 0 ? Money.ZERO : cost.scaled(free / (WHOLE / 2), 2),
                widerThanQuarter > 0 ? Money.ZERO : cost.scaled(free / (WHOLE / 4), 4),
                Money.ZERO,
                free < WHOLE / 2
                        ? Money.ZERO
                        : cost(Math.max(first, started.getLast().start + DAY), last)
                                .scaled(free, WHOLE));
        perWholeShare =
                perWholeShare.plus(new Waste(cost.minus(unused), unused, Money.ZERO, Money.ZERO, Money.ZERO, savings)
                        .scaled(WHOLE, sharesInUse));
    }

    private void beforeJobs(List<Stay> firstJobs, long first, long last) {
        long boot = firstJobs.isEmpty()
                ? last
                : Math.max(first, last - margins.boot().toSeconds());
        empty = empty.plus(cost(first, boot));
        give(
                firstJobs,
                new Waste(Money.ZERO, Money.ZERO, cost(boot, last), Money.ZERO, Money.ZERO, Waste.Savings.NONE));
    }

    /** @param neededAgain when another machine would have had to start, had this one been stopped */
    private void afterJobs(List<Stay> lastJobs, long first, long last, long neededAgain) {
        long idleTime = margins.idle().toSeconds();
        long idleUntil = lastJobs.isEmpty() ? first : Math.min(last, first + idleTime);
        empty = empty.plus(cost(idleUntil, last));
        // A machine that stays up for long after its idle time is not one that the idle time stops.
        Money saved =
                last - first > 2 * idleTime ? Money.ZERO : cost(first + idleTime / 2, Math.min(idleUntil, neededAgain));
        give(
                lastJobs,
                new Waste(
                        Money.ZERO,
                        Money.ZERO,
                        Money.ZERO,
                        cost(first, idleUntil),
                        Money.ZERO,
                        new Waste.Savings(Money.ZERO, Money.ZERO, saved, Money.ZERO)));
    }

    private static void give(List<Stay> jobs, Waste cost) {
        long shares = jobs.stream().mapToLong(stay -> stay.share).sum();
        jobs.forEach(stay -> stay.given = stay.given.plus(cost.scaled(stay.share, shares)));
    }

    /** As a difference of running totals, so that the stretches add up to the whole. */
    private Money cost(long first, long last) {
        long begin = Math.max(from, first);
        long end = Math.min(to, last);
        return end <= begin
                ? Money.ZERO
                : machine.price().between(from, end).minus(machine.price().between(from, begin));
    }

    private static List<Stay> take(Deque<Stay> queue, Predicate<Stay> due) {
        List<Stay> taken = new ArrayList<>();
        while (!queue.isEmpty() && due.test(queue.element())) {
            taken.add(queue.remove());
        }
        return taken;
    }
}
