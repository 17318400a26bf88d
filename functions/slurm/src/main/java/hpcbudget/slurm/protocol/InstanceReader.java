package hpcbudget.slurm.protocol;

import hpcbudget.core.cluster.NodeInstance;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads which instance served which node: from Slurm's instance records, its nodes as they are, and the platform's logs. */
public final class InstanceReader {
    /** A site can give its own machines any id, and EC2 knows nothing of those. */
    private static final Pattern EC2_ID = Pattern.compile("i-[0-9a-f]{8,17}");

    private InstanceReader() {}

    public static List<NodeInstance> read(HeadNodeResponse answer) {
        Stream<NodeInstance> records = !answer.has("instances")
                ? Stream.empty()
                : answer.rowsEndingInText("instances", 5)
                        .map(row -> new NodeInstance(
                                row.get(0), row.get(1), row.get(4), "", time(row.get(2)), time(row.get(3))));
        Stream<NodeInstance> nodes = answer.nodes()
                .map(node -> new NodeInstance(
                        node.name("NodeName"),
                        node.text("InstanceId"),
                        node.text("InstanceType"),
                        node.text("NodeAddr"),
                        Optional.empty(),
                        Optional.empty()));
        Stream<NodeInstance> launched = answer.rows("launched", 2)
                .map(row -> new NodeInstance(row.get(0), row.get(1), "", "", Optional.empty(), Optional.empty()));
        return Stream.of(records, nodes, launched)
                .flatMap(each -> each)
                .filter(each -> each.instance().isEmpty()
                        ? !each.address().isEmpty()
                        : EC2_ID.matcher(each.instance()).matches())
                .toList();
    }

    private static Optional<Instant> time(String text) {
        return text.matches("[1-9]\\d{0,11}")
                ? Optional.of(Instant.ofEpochSecond(Long.parseLong(text)))
                : Optional.empty();
    }
}
