package hpcbudget.core.report.status;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Text;
import java.util.Locale;

/**
 * Why one of a group's limits holds jobs back.
 *
 * @param limit what it is, and what sets it
 * @param clears when it should let more through
 * @param lifts who can lift it, and how
 */
public record Explanation(String limit, String clears, String lifts) {

    private static final String BY_SACCTMGR = "an administrator, with sacctmgr";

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

    /** For a job that only asks for too long. */
    Explanation orNowWithin(long minutes) {
        return new Explanation(
                limit,
                clears
                        + String.format(
                                Locale.ROOT,
                                ", or now with a time limit of at most %d:%02d:00",
                                minutes / 60,
                                minutes % 60),
                lifts);
    }

    /** For a limit that is one figure in the group's configuration. */
    public static Explanation ofSetting(String setting, GroupStatus status, Proposal proposal, boolean tooLarge) {
        return new Explanation(
                status.group().name() + "'s " + setting + allows(proposal),
                sooner(tooLarge) + "when " + setting + " is raised",
                "an administrator, by changing " + setting);
    }

    static Explanation ofUser(String user, SlurmValue cap, boolean tooLarge) {
        return new Explanation(
                user + "'s own cap allows " + cap + " CPUs at once",
                tooLarge ? "when the cap is raised" : "as that user's jobs end",
                "an administrator, by changing userLimits");
    }

    static Explanation ofNoTimeLimit(String job, String holder) {
        return new Explanation(
                "the job has no time limit, so no balance of " + holder + "'s can cover it",
                "once it is given a time limit",
                "its user, with " + timeLimitCommand(job));
    }

    static Explanation ofEndlessJob(String job, String account) {
        return new Explanation(
                "job " + job + " runs with no time limit, so Slurm has set all of " + account
                        + "'s balance aside for it",
                "when that job ends or is given a time limit",
                "that job's user, with " + timeLimitCommand(job));
    }

    /** For a limit that someone set in Slurm by hand. */
    static Explanation ofSite(Room room, boolean tooLarge) {
        String whose = (room.ofQos() ? "QOS " : room.scope() == Room.Scope.USER ? "user " : "account ") + room.holder();
        return new Explanation(
                whose + " has a limit that is not hpcbudget's, " + room.setting()
                        + (room.minutes() ? "" : "=" + room.most()),
                (tooLarge ? "" : "as running jobs end, or ") + "when that limit is raised",
                BY_SACCTMGR);
    }

    static Explanation ofSlurmsReason(String reason) {
        return new Explanation(
                "Slurm holds it for " + reason + ", a limit that is not hpcbudget's",
                "when that limit allows",
                BY_SACCTMGR);
    }

    private static String timeLimitCommand(String job) {
        return "scontrol update job=" + job.replaceFirst("_\\[.*", "") + " TimeLimit=D-HH:MM:SS";
    }

    /** Whether the limit stands for a balance, and not for how much may run at once. */
    public static boolean isAboutFunds(Proposal proposal) {
        return proposal.target().field().isMinutes() || proposal.value().limit() == 0;
    }

    public static String allows(Proposal proposal) {
        SlurmField field = proposal.target().field();
        if (field.isMinutes()) {
            return " has too little left for the time asked for";
        }
        return " allows "
                + switch (field) {
                    case ACCOUNT_MAX_WALL -> "a job " + proposal.value() + " minutes";
                    case ACCOUNT_GPUS -> Text.count(proposal.value().limit(), "GPU") + " at once";
                    case ACCOUNT_NODES, USER_NODES ->
                        Text.count(proposal.value().limit(), "node") + " at once";
                    default -> proposal.value() + " CPUs at once";
                };
    }

    public static String sooner(boolean tooLarge) {
        return tooLarge ? "" : "as the group's running jobs end, or ";
    }

    public static String command(String name, GroupStatus status) {
        return "an administrator, with hpcbudget " + name + " "
                + Text.shellWord(status.group().name().toString());
    }
}
