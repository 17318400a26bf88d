package hpcbudget.core.policy;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.check.Gap;
import hpcbudget.core.cluster.reconcile.LimitSource;
import java.util.List;

/** A pure rule from facts to the values that Slurm should hold. */
public interface Policy {
    LimitSource source();

    /** Whether proposals from that source are this policy's. */
    default boolean proposesAs(LimitSource source) {
        return source.equals(source());
    }

    PolicyResult decide(PolicyInputs inputs);

    /** What would stand in its way on a cluster whose groups have used nothing. The doctor asks before any cycle has run. */
    default PolicyResult rehearse(PolicyInputs inputs) {
        return PolicyResult.empty();
    }

    /** The ways past its limits on this cluster, other than a QOS that overrides them. They depend on no group's use, so the doctor finds the same as a cycle. */
    default List<Gap> gaps(PolicyInputs inputs, ClusterSnapshot cluster) {
        return List.of();
    }
}
