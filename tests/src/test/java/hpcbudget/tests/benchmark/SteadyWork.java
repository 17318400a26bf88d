package hpcbudget.tests.benchmark;

import hpcbudget.core.common.Money;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachinePrice;
import hpcbudget.core.metering.machine.MachineSize;
import hpcbudget.core.metering.machine.MachineTime;
import hpcbudget.core.metering.machine.Market;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.tests.simulation.Job;
import hpcbudget.tests.simulation.SimulatedHeadNode;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * That many jobs a week for each group: nine in ten run up to an hour, most others up to half a day, and one in a thousand up
 * to a week. Before the busy days each group has one job after another, each four weeks long, which leaves the same daily totals to read.
 */
record SteadyWork(int groups, int members, int jobsPerWeek, long firstDay, long busyFrom)
        implements SimulatedHeadNode.Workload {
    private static final long DAY = 86_400;
    private static final long WEEK = 7 * DAY;
    private static final long EARLY_JOB = 4 * WEEK;

    @Override
    public Stream<Job> between(long from, long to) {
        Stream<Job> early = LongStream.range(
                        Math.max(0, (from - firstDay) / EARLY_JOB - 1) * groups,
                        ((Math.min(busyFrom - 1, to) - firstDay) / EARLY_JOB + 1) * groups)
                .mapToObj(this::early);
        long perWeek = (long) groups * jobsPerWeek;
        Stream<Job> busy = LongStream.rangeClosed(
                        Math.max(0, (from - WEEK - busyFrom) * perWeek / WEEK), (to - busyFrom) * perWeek / WEEK)
                .mapToObj(index -> busy(index, busyFrom + index * WEEK / perWeek));
        return Stream.of(early, busy)
                .reduce(Stream::concat)
                .orElseThrow()
                .filter(job -> job.start() <= to && job.end() >= from);
    }

    @Override
    public long countedMinutes(String account, long now) {
        return 1_000_000;
    }

    /** Enough machines of 72 cores for its jobs. */
    @Override
    public int nodes() {
        return Math.max(1, groups * jobsPerWeek / 1700);
    }

    /** In the busy days each node gets a new machine once a day.  */
    List<Machine> machines(long now, Money siteADay) {
        MachinePrice price = MachinePrice.flat(siteADay.scaled(1, 24L * nodes()));
        return LongStream.rangeClosed(1L - nodes(), (now - busyFrom) * nodes() / DAY)
                .filter(unused -> now >= busyFrom)
                .mapToObj(index -> {
                    long start = busyFrom + index * DAY / nodes();
                    return new Machine(
                            "i-" + index,
                            "",
                            "n" + Math.floorMod(index, nodes()),
                            new NodePool("main", "", ""),
                            "",
                            Market.ON_DEMAND,
                            new MachineSize(72, 0, 0),
                            price,
                            "",
                            MachineTime.exact(Instant.ofEpochSecond(Math.max(start, busyFrom))),
                            start + DAY > now
                                    ? MachineTime.UNKNOWN
                                    : MachineTime.exact(Instant.ofEpochSecond(start + DAY)));
                })
                .toList();
    }

    @Override
    public List<String> users(String account) {
        return LongStream.range(0, account.startsWith("g") ? members : 0)
                .mapToObj(turn -> user(Long.parseLong(account.substring(1)), turn))
                .toList();
    }

    /** A group's members take turns. */
    private String user(long group, long turn) {
        return "u" + group + "-" + turn % members;
    }

    private Job early(long index) {
        long start = firstDay + index / groups * EARLY_JOB + 60;
        return new Job(
                index + 1,
                "g" + index % groups,
                user(index % groups, index / groups),
                16 + new SplittableRandom(index).nextInt(48),
                start,
                Math.min(busyFrom + 60, start + EARLY_JOB),
                false);
    }

    private Job busy(long index, long start) {
        SplittableRandom random = new SplittableRandom(index);
        int kind = random.nextInt(1000);
        int group = random.nextInt(groups);
        return new Job(
                10_000_000 + index,
                "g" + group,
                user(group, index),
                1 << random.nextInt(5),
                start,
                start + 1 + random.nextLong(kind == 0 ? WEEK : kind < 100 ? DAY / 2 : 3600),
                false);
    }
}
