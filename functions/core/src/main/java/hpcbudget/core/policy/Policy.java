package hpcbudget.core.policy;

import hpcbudget.core.reconcile.Source;

/** A pure rule from facts to the values that Slurm should hold. */
public interface Policy {
    Source source();

    Verdict decide(Facts facts);
}
