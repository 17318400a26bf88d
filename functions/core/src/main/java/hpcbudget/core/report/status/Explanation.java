package hpcbudget.core.report.status;

import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Text;

/**
 * Why one of a group's limits holds jobs back.
 *
 * @param limit what it is, and what sets it
 * @param clears when it should let more through
 * @param lifts who can lift it, and how
 */
public record Explanation(String limit, String clears, String lifts) {

    /** For a limit whose policy has no words of its own. */
    static Explanation plain(GroupStatus status, Proposal proposal, boolean tooLarge) {
        return new Explanation(
                status.group().name() + "'s " + proposal.source() + allows(proposal),
                sooner(tooLarge) + "when it is raised",
                "an administrator");
    }

    /** For a job on a cluster that has only a share of the limit. */
    Explanation sharedBy(String cluster) {
        return new Explanation(
                limit + ", on all clusters together",
                "once a cycle can move enough of that to " + cluster + ": " + clears,
                lifts);
    }

    public static Explanation ofUser(String user, SlurmValue cap, boolean tooLarge) {
        return new Explanation(
                user + "'s own cap allows " + cap + " CPUs at once",
                tooLarge ? "when the cap is raised" : "as that user's jobs end",
                "an administrator, by changing userLimits");
    }

    /** Whether the limit stands for a balance, and not for how much may run at once. */
    public static boolean isAboutFunds(Proposal proposal) {
        return proposal.target().field().isMinutes() || proposal.value().limit() == 0;
    }

    public static String allows(Proposal proposal) {
        return proposal.target().field().isMinutes() ? "" : " allows " + proposal.value() + " CPUs at once";
    }

    public static String sooner(boolean tooLarge) {
        return tooLarge ? "" : "as the group's running jobs end, or ";
    }

    public static String command(String name, GroupStatus status) {
        return "an administrator, with hpcbudget " + name + " "
                + Text.shellWord(status.group().name().toString());
    }
}
