package hpcbudget.core.metering.instance;

import hpcbudget.core.cluster.Platform;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachinePrice;
import hpcbudget.core.metering.machine.MachineSize;
import hpcbudget.core.metering.rate.NodePool;
import java.util.Map;
import java.util.Optional;

/**
 * Which instances are a cluster's machines, and what the configuration says of them.
 *
 * @param cluster the platform's name for the cluster
 * @param groupTag the tag whose value gives a machine to a group
 * @param reservationPrices the price of a machine for an hour, by the id of its reservation
 */
public record InstanceRules(
        Platform platform, String cluster, Optional<String> groupTag, Map<String, Money> reservationPrices) {
    Map<String, String> tags() {
        return platform.computeNodeTags(cluster);
    }

    /** All that a description says of a machine. Its node, size and price come from elsewhere. */
    Machine machine(Instance instance) {
        return new Machine(
                instance.id(),
                "",
                "",
                new NodePool(instance.tag(platform.queueTag()), instance.tag(platform.resourceTag()), instance.type()),
                instance.zone(),
                instance.market(),
                MachineSize.UNKNOWN,
                MachinePrice.UNKNOWN,
                groupTag.map(instance::tag).orElse(""),
                instance.start(),
                instance.end());
    }
}
