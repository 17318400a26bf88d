package hpcbudget.core.cluster.reconcile;

import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import java.util.Set;

/** A difference between what Slurm held and what it should hold. */
public record Change(SlurmTarget target, SlurmValue from, SlurmValue to, Cause cause, Outcome outcome) {
    public enum Cause {
        DECISION,
        HAND_EDIT,
        RESTORE
    }

    public enum Outcome {
        MADE,
        WOULD_BE_MADE,
        FAILED
    }

    /** Whether it is to one of those accounts, or to a user under one. */
    public boolean isUnder(Set<String> accounts) {
        return target.account().filter(accounts::contains).isPresent();
    }

    Change ending(Outcome other) {
        return new Change(target, from, to, cause, other);
    }

    @Override
    public String toString() {
        return target + ": " + from + " -> " + to
                + switch (cause) {
                    case DECISION -> "";
                    case HAND_EDIT -> " (undoes a hand edit)";
                    case RESTORE -> " (restores the earlier value)";
                };
    }
}
