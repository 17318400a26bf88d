package hpcbudget.core.group;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * One order. It never changes; a later one replaces it.
 *
 * @param group nobody's for one that concerns the whole cluster
 * @param account the group's, by which the order follows it if it is renamed
 * @param amount for a boost the weekly budget, and for an advance the money
 * @param until the last day of a boost or an advance
 */
public record AdminOrder(
        Kind kind,
        @Nullable GroupName group,
        @Nullable AccountName account,
        Money amount,
        @Nullable LocalDate until,
        Instant at,
        String by,
        String reason) {
    public enum Kind {
        BOOST,
        ADVANCE,
        FREEZE,
        UNFREEZE,
        RELEASE,
        RESUME,
        /** A freeze that cannot be lifted. */
        RETIRE
    }

    boolean stopsGroup() {
        return kind == Kind.FREEZE || kind == Kind.RETIRE;
    }

    public String request() {
        return switch (kind) {
            case BOOST -> "boost " + group + " to " + amount + " a week until " + until;
            case ADVANCE -> "advance " + group + " " + amount + " until " + until;
            case FREEZE -> "freeze " + group;
            case UNFREEZE -> "unfreeze " + group;
            case RETIRE -> "retire " + group;
            case RELEASE -> "release the cluster";
            case RESUME -> "resume enforcing";
        };
    }

    public AdminOrder datedAt(Instant other) {
        return new AdminOrder(kind, group, account, amount, until, other, by, reason);
    }
}
