package hpcbudget.core.policy.allocation;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ProblemKeys;
import hpcbudget.core.common.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The promise to one account's base jobs. Slurm preempts for nodes, but not for an account's own limits, so that is done here. */
public final class BurstPreemption {
    private static final Duration PROMISED_WAIT = Duration.ofHours(1);

    /** Reasons that are the job's own affair, or its group's. */
    private static final Pattern OWN_DOING =
            Pattern.compile("(Dependency|JobHeld|BeginTime|JobArrayTaskLimit|Max.*PerAccount|AssocGrp.*Minutes).*");

    private final SlurmAccount account;
    private final QosLevel base;
    private final List<QueuedJob> jobs;

    private BurstPreemption(SlurmAccount account, QosLevel base, List<QueuedJob> jobs) {
        this.account = account;
        this.base = base;
        this.jobs = jobs;
    }

    /** For each of these accounts that has its levels in Slurm. */
    public static List<BurstPreemption> of(ClusterSnapshot cluster, Set<String> accounts) {
        List<BurstPreemption> found = new ArrayList<>();
        cluster.queue().stream()
                .filter(job -> accounts.contains(job.account()))
                .collect(groupingBy(QueuedJob::account, TreeMap::new, Collectors.toList()))
                .forEach((name, jobs) -> cluster.account(name)
                        .ifPresent(account -> QosLevel.named(account.defaultQos())
                                .ifPresent(base -> found.add(new BurstPreemption(account, base, jobs)))));
        return found;
    }

    /** The newest of the account's burst jobs, and no more than will let its waiting base jobs start. */
    public List<HeadNodeAction> preemptions() {
        Deque<QueuedJob> burst = running()
                .filter(job -> QosLevel.named(job.qos())
                        .filter(level -> !level.isBase())
                        .isPresent())
                .sorted(comparing(QueuedJob::since).thenComparing(QueuedJob::id).reversed())
                .collect(toCollection(ArrayDeque::new));
        List<QueuedJob> holding = running().collect(toCollection(ArrayList::new));
        List<HeadNodeAction> actions = new ArrayList<>();
        for (QueuedJob waiting : fitting(job -> job.reason().startsWith("AssocGrp"))) {
            List<QueuedJob> wanted =
                    Stream.concat(holding.stream(), Stream.of(waiting)).toList();
            if (withinLimits(wanted.stream().filter(job -> !burst.contains(job)).toList())) {
                holding.add(waiting);
                while (!withinLimits(holding)) {
                    holding.remove(burst.element());
                    actions.add(new HeadNodeAction.Requeue(burst.remove()));
                }
            }
        }
        return actions;
    }

    public List<Problem> overdue(Instant now) {
        return fitting(job -> !OWN_DOING.matcher(job.reason()).matches()).stream()
                .filter(job -> job.since().plus(PROMISED_WAIT).isBefore(now))
                .map(job -> Problem.warning(
                        ProblemKeys.OVERDUE + job.id() + "/" + job.submit(),
                        ProblemKeys.overdueTitle(account.name()),
                        "Job " + job.id() + " of " + job.user() + " fits the allocation, and has waited since "
                                + job.since() + ". Slurm's reason: " + Text.oneLine(job.reason()) + "."))
                .toList();
    }

    /** The waiting base jobs, oldest first, that fit in the allocation's cores together. */
    private List<QueuedJob> fitting(Predicate<QueuedJob> which) {
        long free = base.cap()
                - running()
                        .filter(job -> job.qos().equals(base.name()))
                        .mapToLong(QueuedJob::cpus)
                        .sum();
        List<QueuedJob> fitting = new ArrayList<>();
        for (QueuedJob job : jobs.stream()
                .filter(job -> job.pending() && job.qos().equals(base.name()) && which.test(job))
                .sorted(comparing(QueuedJob::id))
                .toList()) {
            if (job.cpus() <= free) {
                fitting.add(job);
                free -= job.cpus();
            }
        }
        return fitting;
    }

    private boolean withinLimits(List<QueuedJob> together) {
        return Stream.of(SlurmField.values())
                .filter(field -> field.isLimit() && field.owner() == SlurmField.Owner.ACCOUNT)
                .allMatch(field ->
                        together.stream().mapToLong(job -> job.weight(field)).sum() <= account.room(field));
    }

    private Stream<QueuedJob> running() {
        return jobs.stream().filter(job -> !job.pending());
    }
}
