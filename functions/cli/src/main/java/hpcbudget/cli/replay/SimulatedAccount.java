package hpcbudget.cli.replay;

import static java.util.Comparator.comparingLong;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.Tres;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.rate.UsageAmounts;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * One account under Slurm with {@code safe}, on a cloud with no size limit. Any waiting job that fits its limits
 * starts, oldest first; under a limit on minutes, a running job holds its whole time limit until it ends.
 */
public final class SimulatedAccount {
    static final List<SlurmField> LIMITS =
            List.of(SlurmField.ACCOUNT_CPUS, SlurmField.ACCOUNT_CPU_MINUTES, SlurmField.ACCOUNT_BILLING_MINUTES);

    private static final int CPUS = 0;
    private static final int CPU_SECONDS = 1;
    private static final int BILLING_SECONDS = 2;

    private record Running(long end, TraceJob job) {}

    private final List<TraceJob> jobs;
    private final long[] starts;
    private final WaitingJobs waiting;
    private final PriorityQueue<Running> running = new PriorityQueue<>(comparingLong(Running::end));
    private final long[] limits = {Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE};
    private final long[] held = new long[LIMITS.size()];
    private final long[] room = new long[LIMITS.size()];
    private long billingNow;
    private long unitsPerHourNow;
    private long cpuSeconds;
    private long billingSeconds;
    private int submitted;
    private long now;

    /** The jobs must be in the order of their submission, which is counted from zero. */
    public SimulatedAccount(List<TraceJob> jobs) {
        this.jobs = jobs;
        this.starts = new long[jobs.size()];
        Arrays.fill(starts, -1);
        this.waiting = new WaitingJobs(jobs.size(), LIMITS.size());
    }

    public void limit(SlurmField field, long value) {
        limits[LIMITS.indexOf(field)] = value;
    }

    long limit(SlurmField field) {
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
    Tres counted() {
        return new Tres(Map.of("cpu", Long.toString(cpuSeconds / 60), "billing", Long.toString(billingSeconds / 60)));
    }

    /** Runs up to a time, and gives what was used on the way. */
    public UsageAmounts runUntil(long end) {
        long cpuBefore = cpuSeconds;
        long billingBefore = billingSeconds;
        long unitSeconds = 0;
        while (now < end) {
            while (!running.isEmpty() && running.element().end() <= now) {
                finish(running.remove().job());
            }
            for (; submitted < jobs.size() && jobs.get(submitted).submit() <= now; submitted++) {
                TraceJob job = jobs.get(submitted);
                waiting.add(submitted, kind -> weight(job, kind, job.timeLimit()));
            }
            startWhatFits();
            long next = Math.min(
                    end,
                    Math.min(
                            running.isEmpty() ? end : running.element().end(),
                            submitted < jobs.size() ? jobs.get(submitted).submit() : end));
            cpuSeconds += held[CPUS] * (next - now);
            billingSeconds += billingNow * (next - now);
            unitSeconds += unitsPerHourNow * (next - now);
            now = next;
        }
        return cpuSeconds == cpuBefore
                ? UsageAmounts.NONE
                : new UsageAmounts(
                        new ServiceUnits(unitSeconds / 3600),
                        ServiceUnits.ZERO,
                        cpuSeconds - cpuBefore,
                        billingSeconds - billingBefore,
                        0,
                        0);
    }

    private void startWhatFits() {
        for (int next = waiting.takeOldest(room()); next >= 0; next = waiting.takeOldest(room())) {
            TraceJob job = jobs.get(next);
            starts[next] = now;
            running.add(new Running(now + job.runTime(), job));
            for (int kind = 0; kind < held.length; kind++) {
                held[kind] += weight(job, kind, job.timeLimit());
            }
            billingNow += job.billing();
            unitsPerHourNow += job.perHour().micros();
        }
    }

    /** What a job ran stays counted, and the rest of its time limit is given back. */
    private void finish(TraceJob job) {
        for (int kind = 0; kind < held.length; kind++) {
            held[kind] -= weight(job, kind, job.timeLimit() - job.runTime());
        }
        billingNow -= job.billing();
        unitsPerHourNow -= job.perHour().micros();
    }

    private long[] room() {
        for (int kind = 0; kind < room.length; kind++) {
            room[kind] = limits[kind] > Long.MAX_VALUE / 60
                    ? Long.MAX_VALUE
                    : limits[kind] * (kind == CPUS ? 1 : 60) - held[kind];
        }
        return room;
    }

    private static long weight(TraceJob job, int kind, long seconds) {
        return switch (kind) {
            case CPU_SECONDS -> job.cpus() * seconds;
            case BILLING_SECONDS -> job.billing() * seconds;
            default -> job.cpus();
        };
    }
}
