package hpcbudget.core.reconcile;

import java.util.Locale;

/** What a proposal comes from. */
public enum Source {
    BUDGET,
    ALLOCATION,
    FREEZE,
    RESIZE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
