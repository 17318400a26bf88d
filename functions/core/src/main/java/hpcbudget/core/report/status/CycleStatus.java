package hpcbudget.core.report.status;

import static java.util.Comparator.comparing;

import hpcbudget.core.cluster.ClusterSize;
import hpcbudget.core.cluster.reconcile.Change;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.metering.bill.UnallocatedCost;
import hpcbudget.core.store.RecordType;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one cycle found and did.
 *
 * @param leftovers last week's cost that is charged to no group
 */
public record CycleStatus(
        Instant at,
        boolean dryRun,
        List<GroupStatus> groups,
        List<UnallocatedCost.Amount> leftovers,
        @Nullable ClusterSize resize,
        HeldJobs queues,
        List<Change> changes,
        List<Problem> problems,
        int mailsSent) {
    public static final RecordType<CycleStatus> SHELF = new RecordType<>("status", CycleStatus.class);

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
        return leftover(UnallocatedCost::unattributed);
    }

    public Money leftover(Predicate<UnallocatedCost> cause) {
        return Money.sum(
                leftovers.stream().filter(amount -> cause.test(amount.cause())).map(UnallocatedCost.Amount::cost));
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
                leftovers,
                resize,
                queues,
                changes,
                Stream.concat(problems.stream(), moreProblems.stream()).toList(),
                mailsSent + moreMail);
    }

    /** This status, with a later look at the cluster's machines. It keeps its own time, which is that of its groups' figures. */
    public CycleStatus resized(CycleStatus look) {
        Stream<Problem> others =
                problems.stream().filter(problem -> !problem.key().startsWith("resize/"));
        return new CycleStatus(
                at,
                dryRun,
                groups,
                leftovers,
                look.resize,
                queues,
                changes,
                Stream.concat(others, look.problems.stream()).toList(),
                mailsSent);
    }

    /** This status, with what a cycle just before it changed and sent. */
    public CycleStatus after(CycleStatus earlier) {
        return new CycleStatus(
                at,
                dryRun,
                groups,
                leftovers,
                resize,
                queues,
                Stream.concat(earlier.changes(Change.Outcome.MADE).stream(), changes.stream())
                        .toList(),
                problems,
                earlier.mailsSent + mailsSent);
    }

    public CycleStatus only(GroupStatus group) {
        return new CycleStatus(at, dryRun, List.of(group), leftovers, resize, queues, changes, problems, mailsSent);
    }
}
