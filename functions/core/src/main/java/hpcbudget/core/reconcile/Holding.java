package hpcbudget.core.reconcile;

import hpcbudget.core.cluster.Target;
import hpcbudget.core.cluster.Value;

/**
 * A target that we have changed, or are about to.
 *
 * @param original what Slurm held before we did
 * @param verified what it held when we last looked
 * @param intended what we last sent, which may have arrived without our seeing it
 */
public record Holding(Target target, Value original, Value verified, Value intended) {
    boolean explains(Value actual) {
        return actual.equals(verified) || actual.equals(intended);
    }

    Holding seen(Value actual) {
        return new Holding(target, original, actual, intended);
    }
}
