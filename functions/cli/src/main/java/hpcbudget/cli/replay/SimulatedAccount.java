package hpcbudget.cli.replay;

import static java.util.Comparator.comparingLong;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.Tres;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.rate.Resources;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.core.metering.reserve.ReserveInputs;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One account under Slurm with {@code safe}, on a cloud with no size limit. Any waiting job that fits its limits starts, oldest first; under a limit on minutes, a
 * running job holds its whole time limit until it ends.
 */
public final class SimulatedAccount {
    static final List<SlurmField> LIMITS = List.of(
            SlurmField.ACCOUNT_CPUS,
            SlurmField.ACCOUNT_CPU_MINUTES,
            SlurmField.ACCOUNT_BILLING_MINUTES,
            SlurmField.ACCOUNT_NODE_MINUTES,
            SlurmField.ACCOUNT_NODES,
            SlurmField.ACCOUNT_MAX_WALL);

    private static final int CPUS = 0;
    private static final int CPU_SECONDS = 1;
    private static final int BILLING_SECONDS = 2;
    private static final int NODE_SECONDS = 3;
    private static final int NODES = 4;
    private static final int WALL = 5;

    /** A policy is shown only so many kinds of waiting job, which keeps a starved group's replay quick. */
    private static final int SHAPES_SHOWN = 32;

    /** Its time starts once its machines have booted. */
    private record Running(long start, TraceJob job, List<SimulatedMachines.Seat> seats) {
        long end() {
            return start + job.runTime();
        }
    }

    private record Shape(long nodes, long minutes) {}

    private final List<TraceJob> jobs;
    private final @Nullable SimulatedMachines machines;
    private final long[] starts;
    private final WaitingJobs waiting;
    private final Map<Shape, Integer> waitingShapes = new LinkedHashMap<>();
    private final PriorityQueue<Running> booting = new PriorityQueue<>(comparingLong(Running::start));
    private final PriorityQueue<Running> running = new PriorityQueue<>(comparingLong(Running::end));
    private final long[] limits = new long[LIMITS.size()];
    private final long[] held = new long[LIMITS.size()];
    private final long[] counting = new long[LIMITS.size()];
    private final long[] counted = new long[LIMITS.size()];
    private final long[] room;
    private long unitsPerHourNow;
    private int submitted;
    private long now;

    /**
     * The jobs must be in the order of their submission, which is counted from zero.
     *
     * @param machineCores the size of the machines, if they are billed whole; only then do limits on nodes apply
     */
    public SimulatedAccount(List<TraceJob> jobs, OptionalInt machineCores) {
        this.jobs = jobs;
        this.machines = machineCores.isPresent() ? new SimulatedMachines(machineCores.getAsInt()) : null;
        this.room = new long[machines == null ? NODE_SECONDS : LIMITS.size()];
        this.starts = new long[jobs.size()];
        Arrays.fill(starts, -1);
        Arrays.fill(limits, Long.MAX_VALUE);
        this.waiting = new WaitingJobs(jobs.size(), room.length);
    }

    public void limit(SlurmField field, long value) {
        limits[LIMITS.indexOf(field)] = value;
    }

    public long limit(SlurmField field) {
        return limits[LIMITS.indexOf(field)];
    }

    public boolean started(int job) {
        return starts[job] >= 0;
    }

    LongStream waits() {
        return IntStream.range(0, jobs.size())
                .filter(this::started)
                .mapToLong(job -> starts[job] - jobs.get(job).submit());
    }

    /** Slurm's counters, in whole minutes. */
    public Tres counted() {
        return new Tres(Map.of(
                "cpu",
                Long.toString(counted[CPU_SECONDS] / 60),
                "billing",
                Long.toString(counted[BILLING_SECONDS] / 60),
                "node",
                Long.toString(counted[NODE_SECONDS] / 60)));
    }

    /** For how long machines have been up, in all. */
    public long machineSeconds() {
        return machines == null ? 0 : machines.billedSeconds();
    }

    /** Adds what a cycle would see of its queue and machines. */
    public void show(String account, ReserveInputs inputs) {
        Stream.concat(booting.stream(), running.stream())
                .forEach(each -> inputs.addRunning(
                        new ReserveInputs.Demand(
                                account,
                                "",
                                new Resources(
                                        each.job().cpus(),
                                        0,
                                        0,
                                        each.seats().size(),
                                        each.job().billing()),
                                minutes(each.job().timeLimit() - Math.max(0, now - each.start()))),
                        minutes(each.job().timeLimit()),
                        "",
                        each.seats().stream().map(SimulatedMachines.Seat::node).toList()));
        waitingShapes.keySet().stream()
                .limit(SHAPES_SHOWN)
                .forEach(shape -> inputs.addWaiting(new ReserveInputs.Demand(
                        account, "", new Resources(shape.nodes(), 0, 0, shape.nodes(), 0), shape.minutes())));
        inputs.addMachines(account, machines == null ? List.of() : machines.idleNodes());
    }

    /** Runs up to a time, and gives what was used on the way. */
    public UsageAmounts runUntil(long end) {
        long[] before = counted.clone();
        long unitSeconds = 0;
        while (now < end) {
            while (!running.isEmpty() && running.element().end() <= now) {
                finish(running.remove());
            }
            for (; submitted < jobs.size() && jobs.get(submitted).submit() <= now; submitted++) {
                TraceJob job = jobs.get(submitted);
                waiting.add(submitted, kind -> weight(job, kind, job.timeLimit()));
                waitingShapes.merge(shape(job), 1, Integer::sum);
            }
            startWhatFits();
            long next = Math.min(
                    Math.min(end, booting.isEmpty() ? end : booting.element().start()),
                    Math.min(
                            running.isEmpty() ? end : running.element().end(),
                            submitted < jobs.size() ? jobs.get(submitted).submit() : end));
            for (int kind = CPU_SECONDS; kind <= NODE_SECONDS; kind++) {
                counted[kind] += counting[kind] * (next - now);
            }
            unitSeconds += unitsPerHourNow * (next - now);
            if (machines != null) {
                machines.pass(now, next);
            }
            now = next;
        }
        return counted[CPU_SECONDS] == before[CPU_SECONDS]
                ? UsageAmounts.NONE
                : new UsageAmounts(
                        new ServiceUnits(unitSeconds / 3600),
                        ServiceUnits.ZERO,
                        counted[CPU_SECONDS] - before[CPU_SECONDS],
                        counted[BILLING_SECONDS] - before[BILLING_SECONDS],
                        0,
                        0);
    }

    /** Runs until no job can start or is running, and the last machine has stopped. */
    public void runOut() {
        do {
            runUntil(now + Duration.ofDays(1).toSeconds());
        } while (submitted < jobs.size() || !booting.isEmpty() || !running.isEmpty());
        runUntil(now + SimulatedMachines.MARGINS.idle().toSeconds());
    }

    private void startWhatFits() {
        for (int next = waiting.takeOldest(room()); next >= 0; next = waiting.takeOldest(room())) {
            TraceJob job = jobs.get(next);
            starts[next] = now;
            waitingShapes.computeIfPresent(shape(job), (shape, count) -> count == 1 ? null : count - 1);
            List<SimulatedMachines.Seat> seats = machines == null ? List.of() : machines.take(job.cpus(), now);
            booting.add(new Running(
                    seats.stream().mapToLong(SimulatedMachines.Seat::readyAt).reduce(now, Math::max), job, seats));
            for (int kind = 0; kind < held.length; kind++) {
                held[kind] += weight(job, kind, job.timeLimit());
            }
        }
        while (!booting.isEmpty() && booting.element().start() <= now) {
            count(booting.element().job(), 1);
            running.add(booting.remove());
        }
    }

    /** What a job ran stays counted, and the rest of its time limit is given back. */
    private void finish(Running ended) {
        TraceJob job = ended.job();
        for (int kind = 0; kind < held.length; kind++) {
            held[kind] -= weight(job, kind, job.timeLimit() - job.runTime());
        }
        count(job, -1);
        if (machines != null) {
            machines.release(ended.seats(), now);
        }
    }

    private void count(TraceJob job, int sign) {
        for (int kind = CPU_SECONDS; kind <= NODE_SECONDS; kind++) {
            counting[kind] += sign * weight(job, kind, 1);
        }
        unitsPerHourNow += sign * job.perHour().micros();
    }

    /** Slurm's cap counts distinct nodes, so the room under it is the widest job that needs no node too many. */
    private long[] room() {
        for (int kind = 0; kind < room.length; kind++) {
            if (limits[kind] > Long.MAX_VALUE / 60) {
                room[kind] = Long.MAX_VALUE;
            } else if (kind == WALL) {
                room[kind] = limits[kind] * 60;
            } else if (kind == NODES && machines != null) {
                room[kind] = machines.widestUnder(limits[kind]);
            } else {
                room[kind] = limits[kind] * (kind == CPUS ? 1 : 60) - held[kind];
            }
        }
        return room;
    }

    private long weight(TraceJob job, int kind, long seconds) {
        return switch (kind) {
            case CPU_SECONDS -> job.cpus() * seconds;
            case BILLING_SECONDS -> job.billing() * seconds;
            case NODE_SECONDS -> nodes(job) * seconds;
            case WALL -> seconds;
            default -> job.cpus();
        };
    }

    private long nodes(TraceJob job) {
        return machines == null ? 0 : machines.nodesFor(job.cpus());
    }

    private Shape shape(TraceJob job) {
        return new Shape(nodes(job), minutes(job.timeLimit()));
    }

    private static long minutes(long seconds) {
        return (seconds + 59) / 60;
    }
}
