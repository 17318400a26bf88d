package hpcbudget.core.app;

import hpcbudget.core.cluster.ClusterKind;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Mode;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.policy.resize.ResizeRules;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a site has decided for one of its clusters.
 *
 * @param name {@link #UNNAMED} at a site that does not list its clusters
 * @param observed whether nothing is enforced on it, whatever the groups' modes
 * @param cpusPerCore nothing if it is to be worked out from the cluster
 * @param usdPerUnit what a service unit costs on a cluster that has no bill
 */
public record ClusterSettings(
        String name,
        ClusterKind kind,
        boolean observed,
        Optional<ResizeRules> resize,
        List<NodeType> rates,
        OptionalInt cpusPerCore,
        Optional<Money> usdPerUnit) {
    public static final String UNNAMED = "";

    ClusterSettings observing() {
        return new ClusterSettings(
                name, kind, true, resize.map(rules -> rules.in(Mode.OBSERVE)), rates, cpusPerCore, usdPerUnit);
    }
}
