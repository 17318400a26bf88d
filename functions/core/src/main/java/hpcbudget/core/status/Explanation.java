package hpcbudget.core.status;

import hpcbudget.core.cluster.Value;
import hpcbudget.core.corelimit.CoreLimit;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.reconcile.Source;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Text;

/**
 * Why one of a group's limits holds jobs back.
 *
 * @param limit what it is, and what sets it
 * @param clears when it should let more through
 * @param lifts who can lift it, and how
 */
public record Explanation(String limit, String clears, String lifts) {
    /** For a job that could not start even alone, no job's ending will help. */
    public static Explanation of(GroupStatus status, Proposal proposal, boolean tooLarge) {
        GroupName group = status.group().name();
        boolean minutes = proposal.target().field().isMinutes();
        String amount = minutes ? "" : " allows " + proposal.value() + " CPUs at once";
        String sooner = tooLarge ? "" : "as the group's running jobs end, or ";
        String command = "an administrator, with hpcbudget %s " + Text.shellWord(group.toString());
        if (proposal.source() == Source.FREEZE) {
            return new Explanation(group + " is frozen", "when it is unfrozen", command.formatted("unfreeze"));
        }
        if (proposal.source() == Source.ALLOCATION) {
            boolean active = status.allocation() != null && status.allocation().active();
            boolean balance = minutes || proposal.value().limit() == 0;
            return new Explanation(
                    group + "'s allocation"
                            + (!active
                                    ? " is not running"
                                    : balance ? " has too small a balance for the time asked for" : amount),
                    !active
                            ? "when an allocation starts"
                            : sooner + (balance ? "with the daily grants" : "when the allocation is enlarged"),
                    active && balance ? command.formatted("adjust") : "an administrator, by changing the allocation");
        }
        if (status.paced() != null) {
            boolean money = minutes || proposal.value().limit() == 0;
            return new Explanation(
                    group + "'s paced budget" + (money ? " has too little available for the time asked for" : amount),
                    !status.paced().active()
                            ? "when a new period starts"
                            : sooner + (money ? "as each day releases more" : "when maxCores is raised"),
                    money ? command.formatted("boost") + " --advance" : "an administrator, by changing maxCores");
        }
        CoreLimit weekly = status.coreLimit();
        boolean lowered =
                weekly != null && weekly.limit().count() < weekly.defaultLimit().count();
        return new Explanation(
                group + "'s weekly budget" + amount,
                sooner + (lowered ? "after a week within budget" : "when the budget is raised"),
                command.formatted("boost") + " --budget");
    }

    public static Explanation ofUser(String user, Value cap, boolean tooLarge) {
        return new Explanation(
                user + "'s own cap allows " + cap + " CPUs at once",
                tooLarge ? "when the cap is raised" : "as that user's jobs end",
                "an administrator, by changing userLimits");
    }
}
