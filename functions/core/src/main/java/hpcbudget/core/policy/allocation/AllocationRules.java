package hpcbudget.core.policy.allocation;

/**
 * The constants of the ledger. They are kept with each allocation's terms, so that changing them rewrites no past.
 *
 * @param openingDays the days' worth that is granted on the first day
 * @param windowDays the days' worth that a balance can hold
 * @param drainFactor a balance holds no more than this many times the cores could use in the days that remain
 */
public record AllocationRules(int openingDays, int windowDays, int drainFactor) {
    public static final AllocationRules DEFAULT = new AllocationRules(60, 91, 4);
}
