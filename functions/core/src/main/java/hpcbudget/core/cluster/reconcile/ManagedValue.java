package hpcbudget.core.cluster.reconcile;

import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;

/**
 * A target that we have changed, or are about to.
 *
 * @param original what Slurm held before we did
 * @param verified what it held when we last looked
 * @param intended what we last sent, which may have arrived without our seeing it
 */
public record ManagedValue(SlurmTarget target, SlurmValue original, SlurmValue verified, SlurmValue intended) {
    boolean explains(SlurmValue actual) {
        return actual.equals(verified) || actual.equals(intended);
    }

    ManagedValue seen(SlurmValue actual) {
        return new ManagedValue(target, original, actual, intended);
    }
}
