package hpcbudget.core.cost;

import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Problem;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Finds what is odd about a bill that was read without fault. */
public final class BillAudit {
    private BillAudit() {}

    public static List<Problem> problems(Spend spend, LocalDate today) {
        DateRange lastWeek = DateRange.sevenDaysBefore(DateRange.mondayOf(today));
        DateRange recent = new DateRange(lastWeek.first(), today);
        List<Problem> problems = new ArrayList<>();
        if (!spend.anyAttributed(lastWeek)) {
            problems.add(
                    Problem.warning(
                            "bill/nothing-attributed",
                            "No cost belongs to any group",
                            "The bill for " + lastWeek
                                    + " has no cost for any group, so each counts as having spent nothing. If jobs ran, `hpcbudget doctor` checks the cost tags."));
        }
        for (Leftover.Amount amount : spend.leftovers(recent)) {
            Leftover cause = amount.cause();
            problems.add(Problem.warning(
                    "bill/" + cause.kind() + "/" + cause.label(),
                    "Some cost is charged to no group",
                    "From " + recent + ", " + amount.cost() + " " + cause.description() + ". " + remedy(cause)));
        }
        return problems;
    }

    private static String remedy(Leftover cause) {
        return switch (cause.kind()) {
            case UNTAGGED -> "The head node usually accounts for some; if it is more, tag each queue with its group.";
            case UNKNOWN_GROUP -> "Add it to the budget sheet, or correct the tag.";
        };
    }
}
