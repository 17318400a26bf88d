package hpcbudget.core.report.status;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.ClusterSize;
import hpcbudget.core.cluster.reconcile.Change;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.bill.UnallocatedCost;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one cycle found and did.
 *
 * @param unallocated last week's cost that is charged to no group
 * @param clusters none at a site that does not list them. The queues and changes are then the one cluster's, and otherwise those of all
 */
public record CycleStatus(
        Instant at,
        boolean dryRun,
        List<GroupStatus> groups,
        List<UnallocatedCost.Amount> unallocated,
        @Nullable ClusterSize resize,
        HeldJobs queues,
        List<Change> changes,
        List<Problem> problems,
        int mailsSent,
        List<ClusterStatus> clusters) {

    /** Each cause is given once, and failures come first. */
    public CycleStatus {
        Map<String, Problem> byCause = new LinkedHashMap<>();
        problems.stream()
                .sorted(comparing(problem -> !problem.failure()))
                .forEach(problem -> byCause.putIfAbsent(problem.key(), problem));
        problems = List.copyOf(byCause.values());
    }

    public LocalDate today() {
        return DateRange.dayOf(at);
    }

    public LocalDate week() {
        return DateRange.mondayOf(today());
    }

    public Money unattributed() {
        return unallocated(UnallocatedCost::unattributed);
    }

    public Money unallocated(Predicate<UnallocatedCost> cause) {
        return Money.sum(unallocated.stream()
                .filter(amount -> cause.test(amount.cause()))
                .map(UnallocatedCost.Amount::cost));
    }

    public List<Change> changes(Change.Outcome outcome) {
        return changes.stream().filter(change -> change.outcome() == outcome).toList();
    }

    public boolean failed() {
        return problems.stream().anyMatch(Problem::failure);
    }

    public CycleStatus with(int moreMail, List<Problem> moreProblems) {
        return new CycleStatus(
                at,
                dryRun,
                groups,
                unallocated,
                resize,
                queues,
                changes,
                Stream.concat(problems.stream(), moreProblems.stream()).toList(),
                mailsSent + moreMail,
                clusters);
    }

    public CycleStatus withGroups(List<GroupStatus> others) {
        return new CycleStatus(at, dryRun, others, unallocated, resize, queues, changes, problems, mailsSent, clusters);
    }

    /** This status, with a later look at the cluster's machines. It keeps its own time, which is that of its groups' figures. */
    public CycleStatus resized(CycleStatus look) {
        Stream<Problem> others =
                problems.stream().filter(problem -> !problem.key().startsWith("resize/"));
        return new CycleStatus(
                at,
                dryRun,
                groups,
                unallocated,
                look.resize,
                queues,
                changes,
                Stream.concat(others, look.problems.stream()).toList(),
                mailsSent,
                clusters.stream()
                        .map(cluster -> look.cluster(cluster.name())
                                .map(cluster::resized)
                                .orElse(cluster))
                        .toList());
    }

    /** This status, with what a cycle just before it changed and sent. */
    public CycleStatus after(CycleStatus earlier) {
        return new CycleStatus(
                at,
                dryRun,
                groups,
                unallocated,
                resize,
                queues,
                Stream.concat(earlier.changes(Change.Outcome.MADE).stream(), changes.stream())
                        .toList(),
                problems,
                earlier.mailsSent + mailsSent,
                clusters.stream()
                        .map(cluster -> earlier.cluster(cluster.name())
                                .map(cluster::after)
                                .orElse(cluster))
                        .toList());
    }

    /** Only what concerns these groups. Cost that is charged to nobody, the cluster's size and the count of mails are the site's. */
    public CycleStatus only(List<GroupStatus> shown) {
        Set<String> accounts =
                shown.stream().flatMap(each -> each.accounts().stream()).collect(toSet());
        return new CycleStatus(
                at,
                dryRun,
                shown,
                List.of(),
                null,
                queues.only(accounts),
                changes.stream().filter(change -> change.isUnder(accounts)).toList(),
                problems.stream()
                        .filter(problem -> shown.stream().anyMatch(group -> ProblemScope.concerns(problem, group)))
                        .toList(),
                0,
                clusters.stream().map(cluster -> cluster.only(accounts)).toList());
    }

    /** With only one cluster's size, queue and changes. The groups' figures are still those of the whole site. */
    public CycleStatus on(String name) {
        ClusterStatus own = cluster(name)
                .orElseThrow(() -> new BadInputException("--cluster: the last cycle knew no cluster " + Text.quote(name)
                        + (clusters.isEmpty()
                                ? ""
                                : "; its clusters were "
                                        + Text.list(clusters.stream()
                                                .map(ClusterStatus::name)
                                                .toList()))));
        return new CycleStatus(
                at,
                dryRun,
                groups,
                unallocated,
                own.resize(),
                own.queues(),
                own.changes(),
                problems.stream()
                        .filter(problem -> cluster(ClusterKey.of(problem.key()).name())
                                .orElse(own)
                                .equals(own))
                        .toList(),
                mailsSent,
                List.of(own));
    }

    public Optional<ClusterStatus> cluster(String name) {
        return clusters.stream().filter(each -> each.name().equals(name)).findFirst();
    }

    public GroupDirectory directory() {
        return new GroupDirectory(groups.stream().map(GroupStatus::group).toList());
    }

    public Optional<GroupStatus> group(GroupName name) {
        return groups.stream().filter(each -> each.group().name().equals(name)).findFirst();
    }
}
