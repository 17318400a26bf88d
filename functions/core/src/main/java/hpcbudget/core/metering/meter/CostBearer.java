package hpcbudget.core.metering.meter;

import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.metering.rate.UsageLine;
import java.util.Optional;

/**
 * Who bears a part of a day's cost, and on which machines. It is the finest grain at which the bill is divided.
 *
 * @param tag the group for which the machines are tagged, or empty
 * @param payer the account that is charged for the jobs; empty for idle time
 */
public record CostBearer(Kind kind, String tag, NodePool pool, String payer) {
    public enum Kind {
        /** Jobs on metered machines. */
        JOBS,
        /** Time of metered machines that no job answers for. */
        IDLE,
        /** Jobs whose machines the meter does not know. They have service units, but no metered cost. */
        UNMETERED
    }

    public static CostBearer unmetered(UsageLine line) {
        return new CostBearer(Kind.UNMETERED, "", line.pool(), line.account());
    }

    public boolean lacksMeter() {
        return kind == Kind.UNMETERED;
    }

    /** A tag makes all of a machine that group's, whoever ran on it. */
    public Optional<Group> group(GroupDirectory directory) {
        if (!tag.isEmpty()) {
            return directory.named(tag);
        }
        return kind == Kind.IDLE ? Optional.empty() : directory.withAccount(payer);
    }
}
