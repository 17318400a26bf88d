package hpcbudget.core.cluster.reconcile;

import java.util.Locale;

/** What a proposal comes from. A policy may name one of its own.
 *
 * @param id is stored, and so never changes */
public record LimitSource(String id) {
    public static final LimitSource BUDGET = new LimitSource("BUDGET");
    public static final LimitSource RESERVE = new LimitSource("RESERVE");
    public static final LimitSource FUND = new LimitSource("FUND");
    public static final LimitSource FUND_RESERVE = new LimitSource("FUND_RESERVE");
    public static final LimitSource MEMBER = new LimitSource("MEMBER");
    public static final LimitSource MEMBER_RESERVE = new LimitSource("MEMBER_RESERVE");
    public static final LimitSource GPU_LIMIT = new LimitSource("GPU_LIMIT");
    public static final LimitSource ALLOCATION = new LimitSource("ALLOCATION");
    public static final LimitSource FREEZE = new LimitSource("FREEZE");
    public static final LimitSource USER_LIMIT = new LimitSource("USER_LIMIT");
    public static final LimitSource PROVISIONING = new LimitSource("PROVISIONING");
    public static final LimitSource RESIZE = new LimitSource("RESIZE");

    public boolean isReserve() {
        return equals(RESERVE) || equals(FUND_RESERVE) || equals(MEMBER_RESERVE);
    }

    @Override
    public String toString() {
        return id.toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
