package hpcbudget.core.cluster.reconcile;

import java.util.Locale;

/** What a proposal comes from. */
public enum LimitSource {
    BUDGET,
    ALLOCATION,
    FREEZE,
    USER_LIMIT,
    RESIZE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
