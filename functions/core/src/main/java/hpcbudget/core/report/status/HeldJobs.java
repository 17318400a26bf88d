package hpcbudget.core.report.status;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmTarget;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The jobs that limits hold back, and the room that those limits leave.
 *
 * @param rooms for each group's account, all that bind its jobs
 * @param weights each partition's {@code TRESBillingWeights}
 */
public record HeldJobs(
        boolean known,
        List<Waiting> waiting,
        Map<String, List<Room>> rooms,
        Map<String, Map<String, BigDecimal>> weights) {
    public static final HeldJobs UNKNOWN = new HeldJobs(false, List.of(), Map.of(), Map.of());

    /** Beyond this many, the newest waiting jobs go unexplained. */
    private static final int MAX_WAITING = 2000;

    /**
     * A job that limits hold back.
     *
     * @param name as {@code squeue} prints it
     * @param tooWide whether it needs more CPUs than the first limit, so that it cannot start even alone
     * @param others the limits that would hold it once the first had cleared
     */
    public record Waiting(
            long id,
            String name,
            Instant submit,
            String account,
            String user,
            long cpus,
            boolean tooWide,
            Explanation why,
            List<Explanation> others) {
        private static final Pattern TASKS =
                Pattern.compile("[\\[,](\\d{1,9})(?:-(\\d{1,9})(?::([1-9]\\d{0,8}))?)?(?=[],%])");

        public static Waiting of(QueuedJob job, boolean tooWide, Explanation why) {
            return new Waiting(
                    job.id(), job.name(), job.submit(), job.account(), job.user(), job.cpus(), tooWide, why, List.of());
        }

        public List<Explanation> limits() {
            return Stream.concat(Stream.of(why), others.stream()).toList();
        }

        Waiting sharedBy(String cluster) {
            return new Waiting(id, name, submit, account, user, cpus, tooWide, why.sharedBy(cluster), others);
        }

        Waiting and(Waiting more) {
            return new Waiting(
                    id,
                    name,
                    submit,
                    account,
                    user,
                    cpus,
                    tooWide,
                    why,
                    Stream.concat(limits().stream(), more.limits().stream())
                            .distinct()
                            .skip(1)
                            .toList());
        }

        /** Whether a user means it by a number, by that of its array, or by a task such as {@code 18_4}. */
        public boolean goesBy(String typed) {
            if (typed.equals(Long.toString(id))
                    || typed.equals(name)
                    || name.startsWith(typed + "_")
                    || name.startsWith(typed + "+")) {
                return true;
            }
            String[] task = typed.split("_", -1);
            return task.length == 2
                    && task[1].matches("\\d{1,9}")
                    && name.startsWith(task[0] + "_[")
                    && hasTask(Long.parseLong(task[1]));
        }

        /** Slurm cuts a long list short, and any task may then be in the rest. */
        private boolean hasTask(long task) {
            return name.contains("...")
                    || TASKS.matcher(name).results().anyMatch(range -> {
                        long first = Long.parseLong(range.group(1));
                        return task >= first
                                && task <= Long.parseLong(requireNonNullElse(range.group(2), range.group(1)))
                                && (task - first) % Long.parseLong(requireNonNullElse(range.group(3), "1")) == 0;
                    });
        }

        public String sentence() {
            return (tooWide ? "This job needs " + cpus + " CPUs, but " : "Waiting because ") + why.limit()
                    + "; it can start " + why.clears() + "."
                    + others.stream()
                            .map(other -> " Also, " + other.limit() + ".")
                            .collect(joining());
        }
    }

    public static HeldJobs of(
            ClusterSnapshot cluster,
            List<GroupStatus> groups,
            StatusWording wording,
            Function<QueuedJob, Optional<Waiting>> byCeiling) {
        Rooms rooms = new Rooms(cluster);
        LimitHoldReasons limits = new LimitHoldReasons(cluster, groups, wording, rooms);
        List<Waiting> waiting = cluster.queue().stream()
                .filter(QueuedJob::pending)
                .sorted(comparing(QueuedJob::id))
                .flatMap(job -> together(job, byCeiling.apply(job), limits.of(job)).stream())
                .limit(MAX_WAITING)
                .toList();
        Map<String, List<Room>> byAccount = new TreeMap<>();
        groups.stream()
                .flatMap(status -> status.accounts().stream())
                .forEach(account -> byAccount.put(account, rooms.binding(account)));
        Map<String, Map<String, BigDecimal>> weights = new TreeMap<>();
        cluster.partitions().forEach(partition -> weights.put(partition.name(), new TreeMap<>(partition.weights())));
        return new HeldJobs(true, waiting, byAccount, weights);
    }

    /** The ceiling is a QOS's limit of our own, so Slurm's reason for it needs no other words. */
    private static Optional<Waiting> together(QueuedJob job, Optional<Waiting> byCeiling, Optional<Waiting> byLimits) {
        if (byCeiling.isEmpty()) {
            return byLimits;
        }
        return Stream.concat(
                        byCeiling.stream(),
                        byLimits.stream()
                                .flatMap(held -> held.limits().stream())
                                .filter(why -> !why.equals(Explanation.ofSlurmsReason(job.reason())))
                                .map(why -> Waiting.of(job, false, why)))
                .reduce(Waiting::and);
    }

    /** Those of several clusters together. The room is that on the first that is known. */
    public static HeldJobs of(List<HeldJobs> clusters) {
        Map<String, List<Room>> rooms = new TreeMap<>();
        clusters.forEach(each -> each.rooms.forEach(rooms::putIfAbsent));
        Map<String, Map<String, BigDecimal>> weights = new TreeMap<>();
        clusters.forEach(each -> each.weights.forEach(weights::putIfAbsent));
        return new HeldJobs(
                clusters.stream().anyMatch(HeldJobs::known),
                clusters.stream().flatMap(each -> each.waiting.stream()).toList(),
                rooms,
                weights);
    }

    /**
     * For a cluster that has only a share of each limit.
     *
     * @param unheld what is left of whole limits, which a cycle would move to a waiting job
     */
    public HeldJobs sharing(String cluster, Map<SlurmTarget, Long> unheld) {
        Map<String, List<Room>> whole = new TreeMap<>(rooms);
        whole.replaceAll((account, own) -> own.stream()
                .map(room -> room.field()
                        .map(field -> unheld.get(new SlurmTarget(field, room.holder())))
                        .map(room::leaving)
                        .orElse(room))
                .toList());
        return new HeldJobs(
                known,
                waiting.stream()
                        .map(job -> job.tooWide() ? job : job.sharedBy(cluster))
                        .toList(),
                whole,
                weights);
    }

    HeldJobs only(Set<String> accounts) {
        Map<String, List<Room>> own = new TreeMap<>(rooms);
        own.keySet().retainAll(accounts);
        return new HeldJobs(
                known,
                waiting.stream().filter(job -> accounts.contains(job.account())).toList(),
                own,
                weights);
    }
}
