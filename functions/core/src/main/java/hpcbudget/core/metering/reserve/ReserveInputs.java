package hpcbudget.core.metering.reserve;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.Association;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.rate.Hostlist;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** What a cycle knows that bears on reserves: each account's jobs and machines, and what they cost. */
public final class ReserveInputs {
    /** What a job has yet to use, whether it runs or waits. */
    public record Demand(String account, String user, Resources resources, long minutesLeft) {
        private Workload.Job with(long timeLimit, List<Workload.Share> machines) {
            return new Workload.Job(account, user, resources, timeLimit, minutesLeft, machines);
        }
    }

    /** The time from one cycle to the next. */
    public static final Duration CYCLE = Duration.ofHours(1);

    private List<ReserveInputs> site = List.of();
    private final Tariffs tariffs;
    private final Function<String, List<String>> lineage;
    private final Predicate<String> capCanReplaceMinutes;
    private final Map<String, List<Workload.Job>> running = new HashMap<>();
    private final Map<String, List<Workload.Job>> waiting = new HashMap<>();
    private final Map<String, Set<String>> machines = new HashMap<>();

    /**
     * Starts with no jobs.
     *
     * @param lineage an account and those whose limits bind it too
     * @param capCanReplaceMinutes whether a cap on nodes and a {@code MaxWall} on an account would bind all of its jobs, and end none
     */
    public ReserveInputs(
            Tariffs tariffs, Function<String, List<String>> lineage, Predicate<String> capCanReplaceMinutes) {
        this.capCanReplaceMinutes = capCanReplaceMinutes;
        this.tariffs = tariffs;
        this.lineage = lineage;
    }

    /** Slurm's queue says what runs and for how long, and the record of jobs says where. */
    public void addQueue(List<QueuedJob> queue, List<JobAttempt> lately, Instant now) {
        Map<String, String> nodeLists = lately.stream()
                .filter(job -> !job.finished())
                .collect(toMap(JobAttempt::rawId, JobAttempt::nodeList, (one, other) -> other));
        for (QueuedJob job : queue.stream().sorted(comparing(QueuedJob::id)).toList()) {
            Resources resources = new Resources(job.cpus(), 0, 0, job.nodes(), job.billing());
            long minutes = job.minutesLeft().orElse(QueuedJob.ENDLESS_MINUTES);
            Demand demand = new Demand(job.account(), job.user(), resources, minutes);
            if (job.eligible()) {
                addWaiting(demand);
            } else if (!job.pending()) {
                long ran = Math.max(0, Duration.between(job.since(), now).toMinutes());
                List<String> nodes = Hostlist.expand(nodeLists.getOrDefault(Long.toString(job.id()), ""));
                String partition = String.join(",", job.partitions());
                addRunning(demand, ran + minutes, partition, nodes);
            }
        }
    }

    /** With no cluster in view, the record of jobs has to do. */
    public void addUnfinished(List<JobAttempt> lately) {
        lately.stream()
                .filter(job -> !job.finished())
                .sorted(comparing(JobAttempt::submit))
                .forEach(job -> {
                    long minutes = job.timeLimit() == JobAttempt.UNKNOWN
                            ? QueuedJob.ENDLESS_MINUTES
                            : ExactMath.ceilDiv(Math.max(0, job.timeLimit() - job.elapsed()), 60);
                    Demand demand = new Demand(job.account(), job.user(), job.resources(), minutes);
                    if (job.start() == JobAttempt.UNKNOWN) {
                        addWaiting(demand);
                    } else {
                        long timeLimit = Math.max(minutes, ExactMath.ceilDiv(job.timeLimit(), 60));
                        addRunning(demand, timeLimit, job.partition(), Hostlist.expand(job.nodeList()));
                    }
                });
    }

    /** The time limit is in minutes. */
    public void addRunning(Demand job, long timeLimit, String partition, List<String> nodes) {
        add(running, job.with(timeLimit, tariffs.shares(job.account(), partition, job.resources(), nodes)));
        addMachines(job.account(), nodes);
    }

    /** The oldest is to be added first. */
    public void addWaiting(Demand job) {
        add(waiting, job.with(job.minutesLeft(), List.of()));
    }

    /** Nodes whose idle time the account may yet pay for. */
    public void addMachines(String account, Collection<String> nodes) {
        lineage.apply(account)
                .forEach(each -> machines.computeIfAbsent(each, unused -> new HashSet<>())
                        .addAll(nodes));
    }

    /** With that of the accounts below it. */
    public Workload workload(String account) {
        return new Workload(
                running.getOrDefault(account, List.of()),
                waiting.getOrDefault(account, List.of()),
                machines.getOrDefault(account, Set.of()).size());
    }

    public Tariffs tariffs() {
        return tariffs;
    }

    /** Nothing if no machine that the account can reach has a price. */
    public Optional<Reserve> reserve(String account, Money unspent) {
        return reserve(new Association(account, ""), unspent);
    }

    /** The same for an account, or for one user's jobs in it. */
    public Optional<Reserve> reserve(Association association, Money unspent) {
        if (site.size() < 2) {
            return part(association).map(here -> Reserve.of(unspent, here.work(), here.tariff(), CYCLE));
        }
        List<SiteReserve.Part> parts = site.stream()
                .flatMap(cluster -> cluster.part(association).stream())
                .toList();
        return part(association).map(here -> new SiteReserve(parts, CYCLE).on(here, unspent));
    }

    /** Makes these the inputs of one site's clusters, whose reserves all come out of the same money. */
    public static void join(List<ReserveInputs> clusters) {
        clusters.forEach(cluster -> cluster.site = clusters);
    }

    private Optional<SiteReserve.Part> part(Association of) {
        Workload all = workload(of.account());
        Workload own = of.isUser()
                ? all.only(
                        job -> job.account().equals(of.account()) && job.user().equals(of.user()))
                : all;
        return tariffs.of(of.account()).map(tariff -> new SiteReserve.Part(own, tariff));
    }

    /** What lets the account run more than that reserve does, and holds for as long as the money is to last, if anything. It cannot be divided among clusters. */
    public Optional<NodeCap> capInsteadOf(Reserve reserve, String account, Duration rest) {
        return NodeCap.insteadOf(reserve, workload(account), rest)
                .filter(unused -> site.size() < 2 && capCanReplaceMinutes.test(account));
    }

    private void add(Map<String, List<Workload.Job>> byAccount, Workload.Job job) {
        lineage.apply(job.account())
                .forEach(each -> byAccount
                        .computeIfAbsent(each, unused -> new ArrayList<>())
                        .add(job));
    }
}
