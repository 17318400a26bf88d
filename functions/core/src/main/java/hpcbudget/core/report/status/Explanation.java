package hpcbudget.core.report.status;

import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Text;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.paced.PacedStatus;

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
        return switch (proposal.source()) {
            case FREEZE ->
                new Explanation(
                        status.group().name() + " is frozen", "when it is unfrozen", command("unfreeze", status));
            case ALLOCATION -> ofAllocation(status, proposal, tooLarge);
            case BUDGET ->
                status.paced() == null
                        ? ofWeeklyBudget(status, proposal, tooLarge)
                        : ofPacedBudget(status, status.paced(), proposal, tooLarge);
            case USER_LIMIT, RESIZE -> throw new IllegalArgumentException(proposal.target() + " is no group's limit");
        };
    }

    public static Explanation ofUser(String user, SlurmValue cap, boolean tooLarge) {
        return new Explanation(
                user + "'s own cap allows " + cap + " CPUs at once",
                tooLarge ? "when the cap is raised" : "as that user's jobs end",
                "an administrator, by changing userLimits");
    }

    private static Explanation ofAllocation(GroupStatus status, Proposal proposal, boolean tooLarge) {
        String name = status.group().name() + "'s allocation";
        String byChanging = "an administrator, by changing the allocation";
        if (status.allocation() == null || !status.allocation().active()) {
            return new Explanation(name + " is not running", "when an allocation starts", byChanging);
        }
        return isAboutFunds(proposal)
                ? new Explanation(
                        name + " has too small a balance for the time asked for",
                        sooner(tooLarge) + "with the daily grants",
                        command("adjust", status))
                : new Explanation(
                        name + allows(proposal), sooner(tooLarge) + "when the allocation is enlarged", byChanging);
    }

    private static Explanation ofPacedBudget(
            GroupStatus status, PacedStatus pace, Proposal proposal, boolean tooLarge) {
        boolean money = isAboutFunds(proposal);
        return new Explanation(
                status.group().name() + "'s paced budget"
                        + (money ? " has too little available for the time asked for" : allows(proposal)),
                pace.active()
                        ? sooner(tooLarge) + (money ? "as each day releases more" : "when maxCores is raised")
                        : "when a new period starts",
                money ? command("boost", status) + " --advance" : "an administrator, by changing maxCores");
    }

    private static Explanation ofWeeklyBudget(GroupStatus status, Proposal proposal, boolean tooLarge) {
        CoreLimit weekly = status.coreLimit();
        boolean lowered =
                weekly != null && weekly.limit().count() < weekly.defaultLimit().count();
        return new Explanation(
                status.group().name() + "'s weekly budget" + allows(proposal),
                sooner(tooLarge) + (lowered ? "after a week within budget" : "when the budget is raised"),
                command("boost", status) + " --budget");
    }

    private static boolean isAboutFunds(Proposal proposal) {
        return proposal.target().field().isMinutes() || proposal.value().limit() == 0;
    }

    private static String allows(Proposal proposal) {
        return proposal.target().field().isMinutes() ? "" : " allows " + proposal.value() + " CPUs at once";
    }

    private static String sooner(boolean tooLarge) {
        return tooLarge ? "" : "as the group's running jobs end, or ";
    }

    private static String command(String name, GroupStatus status) {
        return "an administrator, with hpcbudget " + name + " "
                + Text.shellWord(status.group().name().toString());
    }
}
