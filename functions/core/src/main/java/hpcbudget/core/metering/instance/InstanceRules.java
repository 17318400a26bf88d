package hpcbudget.core.metering.instance;

import hpcbudget.core.cluster.ClusterAddress;
import hpcbudget.core.cluster.Ec2Platform;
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
 * @param cluster a cluster on EC2
 * @param groupTag the tag whose value gives a machine to a group
 * @param reservationPrices the price of a machine for an hour, by the id of its reservation
 */
public record InstanceRules(ClusterAddress cluster, Optional<String> groupTag, Map<String, Money> reservationPrices) {
    Ec2Platform platform() {
        return cluster.ec2().orElseThrow();
    }

    Map<String, String> tags() {
        return platform().computeNodeTags(cluster.id());
    }

    /** A login node runs no jobs, though it may be a node to Slurm and carry the cluster's tags. */
    boolean isLoginNode(Instance instance) {
        return instance.carries(cluster.commandTags());
    }

    /** False only if its tags prove that it is not one of the cluster's machines. */
    boolean mayOwn(Instance instance) {
        return !instance.surelyLacks(tags()) && !isLoginNode(instance);
    }

    /** All that a description says of a machine. Its node, size and price come from elsewhere. */
    Machine machine(Instance instance) {
        return new Machine(
                instance.id(),
                "",
                "",
                new NodePool(
                        platform().queueTag().map(instance::tag).orElse(""),
                        instance.tag(platform().resourceTag()),
                        instance.type()),
                instance.zone(),
                instance.market(),
                MachineSize.UNKNOWN,
                MachinePrice.UNKNOWN,
                groupTag.map(instance::tag).orElse(""),
                instance.start(),
                instance.end());
    }
}
