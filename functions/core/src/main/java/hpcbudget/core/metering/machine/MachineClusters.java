package hpcbudget.core.metering.machine;

import hpcbudget.core.common.ClusterKey;
import java.util.Map;

/**
 * Tells which cluster a machine is in, since two clusters can have nodes of one name.
 *
 * @param keys each cluster, by each name that a machine may give it. Any other name is the first cluster's.
 */
public record MachineClusters(Map<String, ClusterKey> keys) {
    /** A machine that names no cluster may be in any. */
    public boolean isIn(Machine machine, ClusterKey cluster) {
        return machine.cluster().isEmpty()
                || keys.getOrDefault(machine.cluster(), ClusterKey.FIRST).equals(cluster);
    }
}
