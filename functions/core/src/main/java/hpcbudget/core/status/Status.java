package hpcbudget.core.status;

import static java.util.Comparator.comparing;

import hpcbudget.core.cost.Leftover;
import hpcbudget.core.reconcile.Change;
import hpcbudget.core.resize.Size;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Money;
import hpcbudget.core.value.Problem;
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
public record Status(
        Instant at,
        boolean dryRun,
        List<GroupStatus> groups,
        List<Leftover.Amount> leftovers,
        @Nullable Size resize,
        Queues queues,
        List<Change> changes,
        List<Problem> problems,
        int mailsSent) {
    public static final Shelf<Status> SHELF = new Shelf<>("status", Status.class);

    /** Each cause is given once, and failures come first. */
    public Status {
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
        return leftover(Leftover::unattributed);
    }

    public Money leftover(Predicate<Leftover> cause) {
        return Money.sum(
                leftovers.stream().filter(amount -> cause.test(amount.cause())).map(Leftover.Amount::cost));
    }

    public List<Change> changes(Change.Outcome outcome) {
        return changes.stream().filter(change -> change.outcome() == outcome).toList();
    }

    public boolean failed() {
        return problems.stream().anyMatch(Problem::failure);
    }

    public Status with(int moreMail, List<Problem> moreProblems) {
        return new Status(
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
    public Status resized(Status look) {
        Stream<Problem> others =
                problems.stream().filter(problem -> !problem.key().startsWith("resize/"));
        return new Status(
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
    public Status after(Status earlier) {
        return new Status(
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

    public Status only(GroupStatus group) {
        return new Status(at, dryRun, List.of(group), leftovers, resize, queues, changes, problems, mailsSent);
    }
}
