package hpcbudget.core.cluster.reconcile;

import java.util.Locale;

/**
 * The proposal that binds a target, and what became of it.
 *
 * @param caveat why it is not enforced, or empty
 */
public record LimitStatus(Proposal proposal, State state, String caveat) {
    /** From the worst to the best. */
    public enum State {
        /** Slurm does not hold it, or could not be asked. */
        NOT_APPLIED,
        /** Slurm holds it, but jobs can pass it. */
        NOT_ENFORCED,
        /** It was not meant to reach Slurm. */
        OBSERVED,
        /** It was read back, and nothing is known to defeat it. */
        ENFORCED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    static LimitStatus observed(Proposal proposal) {
        return new LimitStatus(proposal, State.OBSERVED, "");
    }

    static LimitStatus notApplied(Proposal proposal, String why) {
        return new LimitStatus(proposal, State.NOT_APPLIED, why);
    }
}
