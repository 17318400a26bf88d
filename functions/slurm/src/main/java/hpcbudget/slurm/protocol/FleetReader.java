package hpcbudget.slurm.protocol;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.Qos;
import hpcbudget.core.common.ExactMath;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reads the state of nodes and partitions. */
final class FleetReader {
    private static final Set<String> NOT_RUNNING = Set.of("POWERED_DOWN", "POWERING_DOWN", "DOWN", "FUTURE");
    private static final Pattern COUNTED =
            Pattern.compile("QOS=" + Qos.CEILING + "[^ (]*\\(.* GrpTRES=\\S*\\bnode=\\w+\\((\\d+)\\)");

    private static final Pattern GPUS = Pattern.compile("(?:^|,)gpu(?::[^:,(]+)?:(\\d+)(?=[,(]|$)");

    private FleetReader() {}

    static Fleet read(HeadNodeResponse answer) {
        Predicate<Node> exempt = PowerSavingExemptions.read(answer);
        return new Fleet(
                answer.partitions()
                        .collect(toMap(pairs -> pairs.name("PartitionName"), FleetReader::queue, (one, other) -> one)),
                answer.nodes()
                        .flatMap(answer.orUnreadable(pairs -> machine(pairs, exempt)))
                        .toList(),
                LaunchFailureReader.read(answer),
                answer.lines("ceiling")
                        .flatMap(line -> COUNTED.matcher(line).results())
                        .mapToLong(found -> Long.parseLong(found.group(1)))
                        .sum(),
                powerSaving(answer.config()));
    }

    private static Fleet.Queue queue(Pairs partition) {
        long meanCpus = ExactMath.ceilDiv(partition.number("TotalCPUs"), Math.max(1, partition.number("TotalNodes")));
        return new Fleet.Queue(partition.text("State"), Math.toIntExact(meanCpus));
    }

    private static Optional<Fleet.PowerSaving> powerSaving(Pairs config) {
        return seconds(config, "SuspendTime")
                .map(idle -> new Fleet.PowerSaving(
                        seconds(config, "ResumeTimeout").orElse(Duration.ZERO),
                        idle.plus(seconds(config, "SuspendTimeout").orElse(Duration.ZERO))));
    }

    private static Optional<Duration> seconds(Pairs config, String key) {
        return Optional.of(config.text(key))
                .filter(text -> text.matches("\\d{1,9} sec"))
                .map(text -> Duration.ofSeconds(Long.parseLong(text.replace(" sec", ""))));
    }

    private static Fleet.NodeState machine(Pairs pairs, Predicate<Node> exempt) {
        Node node = node(pairs);
        List<String> state = List.of(pairs.text("State").split("\\+", -1));
        int busy = pairs.number("CPUAlloc");
        String lastBusy = pairs.text("LastBusyTime");
        boolean dynamic = !node.features().contains("static") && !node.name().contains("-st-") && !exempt.test(node);
        return new Fleet.NodeState(
                node,
                busy > 0 || Collections.disjoint(state, NOT_RUNNING),
                busy,
                dynamic && state.equals(List.of("IDLE", "CLOUD")) && lastBusy.matches("\\d+"),
                lastBusy.matches("\\d+") ? Instant.ofEpochSecond(Long.parseLong(lastBusy)) : Instant.EPOCH);
    }

    private static Node node(Pairs pairs) {
        return new Node(
                pairs.name("NodeName"),
                pairs.number("CPUTot"),
                pairs.number("Sockets") * pairs.number("CoresPerSocket"),
                pairs.number("RealMemory"),
                GPUS.matcher(pairs.text("Gres"))
                        .results()
                        .mapToLong(gres -> Long.parseLong(gres.group(1)))
                        .sum(),
                pairs.list("AvailableFeatures"),
                Pairs.split(pairs.name("Partitions")));
    }
}
