package hpcbudget.core.status;

import static java.util.Comparator.comparing;

import hpcbudget.core.cost.Leftover;
import hpcbudget.core.reconcile.Change;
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
        List<Change> changes,
        List<Problem> problems,
        int mailsSent) {
    public static final Shelf<Status> SHELF = new Shelf<>("status", Status.class);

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
        return leftovers.stream()
                .filter(amount -> cause.test(amount.cause()))
                .map(Leftover.Amount::cost)
                .reduce(Money.ZERO, Money::plus);
    }

    public List<Change> changes(Change.Outcome outcome) {
        return changes.stream().filter(change -> change.outcome() == outcome).toList();
    }

    public boolean failed() {
        return problems.stream().anyMatch(Problem::failure);
    }

    public Status with(int moreMail, List<Problem> moreProblems) {
        Map<String, Problem> all = new LinkedHashMap<>();
        Stream.concat(problems.stream(), moreProblems.stream())
                .sorted(comparing(problem -> !problem.failure()))
                .forEach(problem -> all.putIfAbsent(problem.key(), problem));
        return new Status(at, dryRun, groups, leftovers, changes, List.copyOf(all.values()), mailsSent + moreMail);
    }

    public Status only(GroupStatus group) {
        return new Status(at, dryRun, List.of(group), leftovers, changes, problems, mailsSent);
    }
}
