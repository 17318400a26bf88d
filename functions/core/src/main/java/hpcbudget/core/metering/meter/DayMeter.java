package hpcbudget.core.metering.meter;

import static java.util.Comparator.comparing;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.job.JobOwner;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.core.metering.rate.UsageLine;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Meters one UTC day. */
final class DayMeter {
    /** Slurm sees a machine come and go some minutes apart from EC2. A job that outlasts its machine by this little is still metered. */
    private static final long SLACK_SECONDS = 600;

    private record Cell(CostBearer bearer, JobOwner owner) {}

    private final DateRange day;
    private final long from;
    private final long to;
    private final Meter.Rules rules;
    private final Map<Cell, MeterLine> lines = new LinkedHashMap<>();
    private final Map<CostBearer, CostBearer> bearers = new HashMap<>();
    private final Map<CostBearer, Waste> waste = new LinkedHashMap<>();
    private final SortedMap<LocalDate, List<JobReading>> readings = new TreeMap<>();
    private final Set<NodePool> poolsWithLongJobs = new HashSet<>();
    private long unknownMachines;

    DayMeter(LocalDate day, List<Machine> machines, NodeJobs jobs, Meter.Rules rules, Instant now) {
        this.day = DateRange.of(day);
        this.from = DateRange.startOf(day).getEpochSecond();
        this.to = DateRange.startOf(day.plusDays(1)).getEpochSecond();
        this.rules = rules;
        for (Machine machine : machines) {
            if (machine.meterable()) {
                add(
                        machine,
                        new MachineTimeline(machine, jobs, rules.margins(), from, Math.min(to, now.getEpochSecond())));
            } else {
                unknownMachines++;
            }
        }
        jobs.all().forEach(this::addUnmetered);
    }

    MeterDay result() {
        return new MeterDay(
                List.copyOf(lines.values()),
                waste.entrySet().stream()
                        .map(each -> new MeterDay.WasteLine(each.getKey(), each.getValue()))
                        .toList(),
                unknownMachines,
                List.copyOf(readings.keySet()));
    }

    /** By the day under which their jobs are filed. */
    SortedMap<LocalDate, List<JobReading>> readings() {
        return readings;
    }

    private void add(Machine machine, MachineTimeline timeline) {
        NodePool pool = poolOf(machine, timeline);
        Money left = timeline.total();
        // The dearest job comes last, and takes the millionths that rounding leaves over.
        List<MachineTimeline.Stay> stays = timeline.stays().stream()
                .sorted(comparing(stay -> stay.given().total()))
                .toList();
        // Long jobs can move in together only if one of their machines stays up.
        boolean staysUp = stays.stream()
                        .anyMatch(stay -> !stay.given().savings().dayLimit().isZero())
                && poolsWithLongJobs.add(pool);
        for (int index = 0; index < stays.size(); index++) {
            MachineTimeline.Stay stay = stays.get(index);
            Money cost = rules.spread() ? stay.given().total() : stay.given().used();
            if (rules.spread() && index == stays.size() - 1) {
                cost = left.minus(timeline.empty());
            }
            cost = cost.atMost(left).atLeast(Money.ZERO);
            left = left.minus(cost);
            addJob(machine, pool, stay.run, cost, staysUp ? stay.given().withoutDayLimitSavings() : stay.given());
        }
        CostBearer idle = new CostBearer(CostBearer.Kind.IDLE, machine.group(), pool, "");
        if (!left.isZero()) {
            addLine(new MeterLine(idle, JobOwner.NOBODY, left, UsageAmounts.NONE));
        }
        if (!timeline.empty().isZero()) {
            waste.merge(
                    idle,
                    new Waste(Money.ZERO, Money.ZERO, Money.ZERO, Money.ZERO, timeline.empty(), Waste.Savings.NONE),
                    Waste::plus);
        }
    }

    private void addJob(Machine machine, NodePool pool, NodeJobs.Run run, Money cost, Waste caused) {
        UsageAmounts use = useOn(machine, run);
        if (caused.total().isZero() && cost.isZero() && use.equals(UsageAmounts.NONE)) {
            return;
        }
        JobAttempt job = run.job.attempt();
        CostBearer bearer = bearers.computeIfAbsent(
                new CostBearer(CostBearer.Kind.JOBS, machine.group(), pool, run.job.payer()), first -> first);
        addLine(new MeterLine(bearer, JobOwner.of(job), cost, use));
        waste.merge(bearer, caused, Waste::plus);
        addReading(
                job,
                new JobReading(
                        job.key(),
                        bearer,
                        machine.instance(),
                        machine.node(),
                        cost,
                        cost.isZero() ? use : UsageAmounts.NONE));
    }

    /** The part of the job's use on this day that fell on the machine. The parts of a job that is wholly metered add up to all of it. */
    private UsageAmounts useOn(Machine machine, NodeJobs.Run run) {
        long nodeSeconds = run.nodes * run.secondsBetween(from, to);
        if (nodeSeconds == 0) {
            return UsageAmounts.NONE;
        }
        long before = run.meteredNodeSeconds;
        long here = run.secondsBetween(
                Math.max(from, machine.firstSecond() - SLACK_SECONDS),
                Math.min(to - SLACK_SECONDS, machine.billedUntil()) + SLACK_SECONDS);
        run.meteredNodeSeconds = Math.min(nodeSeconds, before + here);
        UsageAmounts use = run.job.within(day);
        return use.scaled(run.meteredNodeSeconds, nodeSeconds)
                .plus(use.scaled(before, nodeSeconds).negated());
    }

    private void addUnmetered(NodeJobs.Run run) {
        long nodeSeconds = run.nodes * run.secondsBetween(from, to);
        JobAttempt job = run.job.attempt();
        for (UsageLine line : run.job.lines()) {
            if (day.contains(line.day()) && run.meteredNodeSeconds < nodeSeconds) {
                UsageAmounts use = line.use().scaled(nodeSeconds - run.meteredNodeSeconds, nodeSeconds);
                CostBearer bearer = bearers.computeIfAbsent(CostBearer.unmetered(line), first -> first);
                addLine(new MeterLine(bearer, JobOwner.of(job), Money.ZERO, use));
                addReading(job, new JobReading(job.key(), bearer, "", "", Money.ZERO, use));
            }
        }
    }

    private void addLine(MeterLine line) {
        lines.merge(new Cell(line.bearer(), line.owner()), line, MeterLine::plus);
    }

    private void addReading(JobAttempt job, JobReading reading) {
        readings.computeIfAbsent(job.filedUnder(), unused -> new ArrayList<>()).add(reading);
    }

    /** Where the record names no queue, the node's name or its first job's partition does. */
    private static NodePool poolOf(Machine machine, MachineTimeline timeline) {

        String partition = timeline.stays().stream()
                .findFirst()
                .map(stay -> stay.run.job.attempt().partition())
                .orElse("");
        return machine.pool().orElse(NodePool.of(machine.node(), partition, ""));
    }
}
