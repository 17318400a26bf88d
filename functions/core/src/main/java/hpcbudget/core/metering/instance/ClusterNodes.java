package hpcbudget.core.metering.instance;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Ec2Platform;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.NodeInstance;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachineSize;
import hpcbudget.core.metering.machine.MachineTime;
import hpcbudget.core.metering.rate.NodePool;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the node that a machine served, and with it the size that Slurm gives the machine. */
final class ClusterNodes {
    private final ClusterSnapshot cluster;
    private final Ec2Platform platform;
    private final Map<String, Node> byName;
    private final Map<String, List<NodeInstance>> byInstance;
    private final Map<String, List<NodeInstance>> byAddress;
    private final Map<NodePool, Optional<Node>> byPool = new HashMap<>();

    ClusterNodes(ClusterSnapshot cluster, Ec2Platform platform, List<NodeInstance> served) {
        this.cluster = cluster;
        this.platform = platform;
        this.byName = cluster.nodes().stream().collect(toMap(Node::name, node -> node, (one, other) -> one));
        this.byInstance =
                served.stream().filter(each -> !each.instance().isEmpty()).collect(groupingBy(NodeInstance::instance));
        this.byAddress =
                served.stream().filter(each -> each.instance().isEmpty()).collect(groupingBy(NodeInstance::address));
    }

    boolean knows(String instance) {
        return byInstance.containsKey(instance);
    }

    /** The instances that Slurm's records show to have started since then. */
    Stream<String> startedSince(Instant time) {
        return byInstance.values().stream()
                .flatMap(List::stream)
                .filter(each -> each.start().filter(time::isBefore).isPresent())
                .map(NodeInstance::instance);
    }

    /** Slurm's times for an instance, which are wider than those that are billed. */
    Stream<Machine> times(String instance) {
        return served(instance).map(each -> Machine.timed(instance, inferred(each.start()), inferred(each.end())));
    }

    /** The address is that of an instance that is alive, since another may have it by now. */
    Machine place(Machine machine, Optional<String> address) {
        String name = !machine.node().isEmpty()
                ? machine.node()
                : served(machine.instance())
                        .findFirst()
                        .or(() -> address.map(byAddress::get).map(nodes -> nodes.get(0)))
                        .map(NodeInstance::node)
                        .orElse("");
        Optional<Node> node = Optional.ofNullable(byName.get(name));
        NodePool pool = pool(machine, name, node);
        MachineSize size = machine.size().cpus() > 0
                ? machine.size()
                : node.or(() -> anyOf(pool)).map(MachineSize::of).orElse(MachineSize.UNKNOWN);
        return new Machine(
                machine.instance(),
                name.isEmpty() ? machine.cluster() : cluster.config().cluster().name(),
                name,
                pool,
                machine.zone(),
                machine.market(),
                size,
                machine.price(),
                machine.group(),
                machine.start(),
                machine.end());
    }

    /** EC2's word stands. Without it, the node's name and Slurm's record say what they can. */
    private NodePool pool(Machine machine, String name, Optional<Node> node) {
        String type = served(machine.instance())
                .map(NodeInstance::instanceType)
                .filter(each -> !each.isEmpty())
                .findFirst()
                .or(() -> node.flatMap(Node::instanceType))
                .orElse("");
        return machine.pool()
                .orElse(NodePool.of(name, node.map(Node::firstPartition).orElse(""), type));
    }

    /** The nodes of a compute resource are all of one size. */
    private Optional<Node> anyOf(NodePool pool) {
        return byPool.computeIfAbsent(
                pool,
                unused -> cluster.nodes().stream()
                        .filter(node -> platform.isNodeOf(pool.queue(), pool.resource(), node.name()))
                        .findFirst());
    }

    private Stream<NodeInstance> served(String instance) {
        return byInstance.getOrDefault(instance, List.of()).stream();
    }

    private static MachineTime inferred(Optional<Instant> time) {
        return time.map(MachineTime::inferred).orElse(MachineTime.UNKNOWN);
    }
}
