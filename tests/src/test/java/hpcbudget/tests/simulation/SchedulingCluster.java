package hpcbudget.tests.simulation;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A cluster that starts jobs as Slurm does under {@code safe}: only if their time limits fit beside those of the running ones. */
final class SchedulingCluster implements SimulatedHeadNode.Workload {
    /** It uses no more than the minutes that it asks for. */
    record Request(long id, String account, int cpus, long submit, long asks, long takes) {}

    private record Started(Request request, Job job) {
        long minutesLeft(long now) {
            return job.end() <= now ? 0 : request.asks() - (now - job.start()) / 60;
        }
    }

    final String name;
    final int cpusPerCore;
    final long centsPerCpuMinute;
    final SimulatedHeadNode headNode;
    final List<Request> waiting = new ArrayList<>();
    boolean down;

    private final List<Started> started = new ArrayList<>();
    private long submitted;

    SchedulingCluster(
            String name, int cpusPerCore, long centsPerCpuMinute, Map<String, String> parents, InstantSource clock) {
        this.name = name;
        this.cpusPerCore = cpusPerCore;
        this.centsPerCpuMinute = centsPerCpuMinute;
        this.headNode = new SimulatedHeadNode(parents, this, clock);
    }

    String configuration() {
        return "{name: %s, transport: local, slurmConf: %1$s, cpusPerCore: %d, usdPerUnit: %s}"
                .formatted(name, cpusPerCore, BigDecimal.valueOf(centsPerCpuMinute * 60 * cpusPerCore, 2));
    }

    /** Every cluster numbers its jobs from 1. */
    void submit(String account, int cpus, long asks, long takes, long now) {
        waiting.add(new Request(++submitted, account, cpus, now, asks, takes));
    }

    /** It goes on whether or not anything can reach its head node. */
    void schedule(long now) {
        for (Request job : List.copyOf(waiting)) {
            String account = job.account();
            if (countedMinutes(account, now) + heldMinutes(account, now) + job.cpus() * job.asks()
                            <= minutesLimit(account)
                    && busyCpus(account, now) + job.cpus() <= cpusLimit(account)) {
                waiting.remove(job);
                started.add(
                        new Started(job, new Job(job.id(), account, job.cpus(), now, now + job.takes() * 60, false)));
            }
        }
    }

    long minutesLimit(String account) {
        return limit("account_cpu_minutes " + account);
    }

    long cpusLimit(String account) {
        return limit("account_cpus " + account);
    }

    long heldMinutes(String account, long now) {
        return of(account)
                .mapToLong(each -> each.job().cpus() * each.minutesLeft(now))
                .sum();
    }

    long busyCpus(String account, long now) {
        return of(account)
                .filter(each -> each.job().end() > now)
                .mapToLong(each -> each.job().cpus())
                .sum();
    }

    int jobsStarted() {
        return started.size();
    }

    @Override
    public long countedMinutes(String account, long now) {
        return of(account).mapToLong(each -> each.job().cpuSeconds(0, now)).sum() / 60;
    }

    @Override
    public Stream<Job> between(long from, long to) {
        return started.stream().map(Started::job).filter(job -> job.start() <= to && job.end() >= from);
    }

    @Override
    public String queue(long now) {
        return Stream.concat(
                        waiting.stream().map(job -> line(job, "PENDING", "N/A", job.asks(), "AssocGrpCPUMinutesLimit")),
                        started.stream()
                                .filter(each -> each.job().end() > now)
                                .map(each -> line(
                                        each.request(),
                                        "RUNNING",
                                        "" + each.job().start(),
                                        each.minutesLeft(now),
                                        "None")))
                .collect(joining("\n"));
    }

    private static String line(Request job, String state, String start, long minutesLeft, String reason) {
        return "%d|%d|%s|ana|normal|%s|%2$d|%s|%d:%02d:00|cpu=%d,node=1|main|%1$d|OK|%s"
                .formatted(
                        job.id(),
                        job.submit(),
                        job.account(),
                        state,
                        start,
                        minutesLeft / 60,
                        minutesLeft % 60,
                        job.cpus(),
                        reason);
    }

    private Stream<Started> of(String account) {
        return started.stream().filter(each -> each.job().account().equals(account));
    }

    private long limit(String key) {
        return Long.parseLong(headNode.values.getOrDefault(key, "" + Integer.MAX_VALUE));
    }
}
