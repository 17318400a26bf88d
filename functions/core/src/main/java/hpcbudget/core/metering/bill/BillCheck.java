package hpcbudget.core.metering.bill;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.job.DailyUsage;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds what is odd about a bill that was read without fault. */
public final class BillCheck {
    private BillCheck() {}

    public static List<Problem> problems(Spend spend, LocalDate today) {
        DateRange lastWeek = DateRange.sevenDaysBefore(DateRange.mondayOf(today));
        DateRange recent = recent(today);
        List<Problem> problems = new ArrayList<>();
        if (!spend.anyAttributed(lastWeek)) {
            problems.add(
                    Problem.warning(
                            "bill/nothing-attributed",
                            "No cost belongs to any group",
                            "The bill for " + lastWeek
                                    + " has no cost for any group, so each counts as having spent nothing. If jobs ran, `hpcbudget doctor` checks the cost tags."));
        }
        for (UnallocatedCost.Amount amount : spend.unallocated(recent)) {
            UnallocatedCost cause = amount.cause();
            if (!cause.unattributed()) {
                continue;
            }
            problems.add(Problem.warning(
                    "bill/" + cause.kind() + "/" + cause.label(),
                    "Some cost is charged to no group",
                    "From " + recent + ", " + amount.cost() + " " + cause.description() + ". " + remedy(cause)));
        }
        return problems;
    }

    /** A bill that charges nobody for days on which groups ran jobs is wrong, however cleanly it was read. */
    public static Optional<Problem> contradiction(
            Spend spend, DailyUsage usage, GroupDirectory directory, LocalDate today, LocalDate settledThrough) {
        DateRange recent = recent(today);
        DateRange settled = new DateRange(recent.first(), settledThrough);
        if (spend.anyAttributed(recent)
                || directory.groups().stream()
                        .allMatch(group -> usage.billedCpuSeconds(group.account(), settled) == 0)) {
            return Optional.empty();
        }
        return Optional.of(
                Problem.failure(
                        "bill/contradicted",
                        "The bill does not match the jobs",
                        "Groups ran jobs from " + settled
                                + ", but the bill has no cost for any of them. Limits that depend on it stay as they are. `hpcbudget doctor` checks the cost tags."));
    }

    /** Last week, and this week so far. */
    static DateRange recent(LocalDate today) {
        return new DateRange(DateRange.mondayOf(today).minusWeeks(1), today);
    }

    private static String remedy(UnallocatedCost cause) {
        return switch (cause.kind()) {
            case UNTAGGED ->
                "The head node usually accounts for some. If it is more, tag each queue with its group, or set costs.split to jobs.";
            case UNKNOWN_GROUP -> "Add it to the budget sheet, or correct its name.";
            case NO_JOBS, OVERHEAD, IDLE -> "Look for machines that stay up without work.";
        };
    }
}
