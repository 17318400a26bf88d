package hpcbudget.core.cluster;

import hpcbudget.core.common.AccountName;
import java.util.List;
import java.util.Optional;

/** Work on the head node that is not a value in Slurm's accounting. Each is worked out from what the head node shows, so none is done twice. */
public sealed interface HeadNodeAction {
    /** Preempts a running job. */
    record Requeue(QueuedJob job) implements HeadNodeAction {}

    /** Gives a waiting job another QOS. */
    record Move(QueuedJob job, String qos) implements HeadNodeAction {}

    /** Holds, releases or cancels a job, if it is still waiting. */
    record OnWaitingJob(Action action, QueuedJob job) implements HeadNodeAction {}

    enum Action {
        HOLD,
        RELEASE,
        CANCEL
    }

    /** Sets a job's {@code AdminComment}, or with no text clears it, unless someone else has written one. */
    record Comment(QueuedJob job, String text) implements HeadNodeAction {
        /** What tells our comments from others'. */
        public static final String MARK = "hpcbudget: ";
    }

    /** Powers a node down, if it is still idle. */
    record PowerDown(String node) implements HeadNodeAction {}

    /** Calls the site's quota hook. */
    record SetStorageQuota(AccountName account, long gigabytes) implements HeadNodeAction {}

    /**
     * Replaces the files that users' tools read.
     *
     * @param stamp names this content, and is reported back
     */
    record Publish(
            String stamp,
            List<String> balances,
            List<String> levels,
            List<String> rates,
            LoginNodeRules rules,
            List<Member> members)
            implements HeadNodeAction {
        /** A user of an account, with the whole dollars or units that Open OnDemand is to show them. */
        public record Member(String account, String user, Optional<Long> balance) {}

        public Publish(String stamp, List<String> balances, List<String> levels, List<String> rates) {
            this(stamp, balances, levels, rates, LoginNodeRules.DEFAULT, List.of());
        }

        /** With rules for who may read it. A change of those rules or of the members makes a new stamp. */
        public Publish under(LoginNodeRules other, List<Member> users) {
            return new Publish(
                    stamp + Integer.toHexString((other + " " + users).hashCode()),
                    balances,
                    levels,
                    rates,
                    other,
                    users);
        }
    }
}
