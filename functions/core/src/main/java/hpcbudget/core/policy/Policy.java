package hpcbudget.core.policy;

import hpcbudget.core.cluster.reconcile.LimitSource;

/** A pure rule from facts to the values that Slurm should hold. */
public interface Policy {
    LimitSource source();

    PolicyResult decide(PolicyInputs facts);
}
