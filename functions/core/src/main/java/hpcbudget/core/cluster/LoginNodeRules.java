package hpcbudget.core.cluster;

import java.util.Optional;

/**
 * Who may read the balances on a login node, and whether Open OnDemand gets them too.
 *
 * @param ownGroupsOnly whether a user can read only those of their own accounts
 * @param onDemand which balance Open OnDemand's file has, if there is to be one
 */
public record LoginNodeRules(boolean ownGroupsOnly, Optional<Unit> onDemand) {
    public static final LoginNodeRules DEFAULT = new LoginNodeRules(false, Optional.empty());

    public enum Unit {
        USD,
        UNITS
    }
}
