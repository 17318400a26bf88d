package hpcbudget.slurm;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.HeadNodeState;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.cluster.Qos;
import hpcbudget.core.cluster.Setting;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.cluster.Target;
import hpcbudget.core.cluster.Value;
import hpcbudget.core.value.Text;
import hpcbudget.core.value.Unavailable;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads Slurm's text into a {@link Snapshot}. The columns here are those that the head-node script asks for. */
final class SnapshotReader {
    private static final Pattern GPUS = Pattern.compile("(?:^|,)gpu(?::[^:,(]+)?:(\\d+)(?=[,(]|$)");

    private SnapshotReader() {}

    static Snapshot read(Answer answer) {
        try {
            return new Snapshot(
                    config(answer),
                    accounts(answer),
                    answer.rows("qos", 3)
                            .map(SnapshotReader::qos)
                            .collect(toMap(Qos::name, qos -> qos, (one, other) -> one, TreeMap::new)),
                    records(answer, "partitions", "PartitionName=")
                            .map(SnapshotReader::partition)
                            .toList(),
                    records(answer, "nodes", "NodeName=")
                            .map(SnapshotReader::node)
                            .toList(),
                    answer.has("recent-use")
                            ? answer.rows("recent-use", 2)
                                    .map(row -> new Snapshot.Use(row.get(0), row.get(1)))
                                    .collect(toSet())
                            : Set.of(),
                    state(answer));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | ArithmeticException e) {
            throw Answer.damaged(Text.quote(String.valueOf(e.getMessage())));
        }
    }

    private static Stream<Pairs> records(Answer answer, String section, String start) {
        return answer.lines(section).filter(line -> line.startsWith(start)).map(line -> new Pairs(line, " "));
    }

    private static SlurmConfig config(Answer answer) {
        Pairs config = new Pairs(answer.lines("config").collect(joining("\n")), "\n");
        return new SlurmConfig(
                config.name("ClusterName"),
                config.text("SLURM_VERSION"),
                config.lowerCaseSet("AccountingStorageEnforce"),
                config.lowerCaseSet("AccountingStorageTRES"),
                config.text("SelectTypeParameters").toUpperCase(Locale.ROOT).contains("MEMORY"));
    }

    private static Map<String, SlurmAccount> accounts(Answer answer) {
        List<List<String>> rows = answer.rows("associations", 5).toList();
        Map<String, List<SlurmAccount.Member>> members = rows.stream()
                .filter(row -> !row.get(2).isEmpty())
                .collect(groupingBy(
                        row -> row.get(0),
                        mapping(
                                row -> new SlurmAccount.Member(row.get(2), Set.copyOf(Pairs.split(row.get(4)))),
                                Collectors.toList())));
        Map<String, SlurmAccount> accounts = new TreeMap<>();
        for (List<String> row : rows) {
            if (row.get(2).isEmpty()) {
                accounts.put(
                        row.get(0),
                        new SlurmAccount(
                                row.get(0),
                                row.get(1),
                                Pairs.tres(row.get(3)),
                                members.getOrDefault(row.get(0), List.of())));
            }
        }
        // sacctmgr can print nothing and still exit 0. Every cluster has root, so without it this is not the whole
        // list.
        if (!accounts.containsKey("root")) {
            throw new Unavailable(
                    "Slurm's accounting lists no accounts for this cluster. Check that slurmdbd is up and knows the cluster.");
        }
        return accounts;
    }

    private static Qos qos(List<String> row) {
        return new Qos(
                row.get(0),
                Pairs.tres(row.get(1)),
                !row.get(2).isEmpty() && new BigDecimal(row.get(2)).compareTo(BigDecimal.ONE) > 0);
    }

    private static Partition partition(Pairs pairs) {
        return new Partition(
                pairs.name("PartitionName"),
                pairs.text("QoS").toLowerCase(Locale.ROOT),
                pairs.lowerCaseSet("AllowAccounts"),
                pairs.lowerCaseSet("DenyAccounts"));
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

    private static HeadNodeState state(Answer answer) {
        long generation = 0;
        boolean paused = false;
        String command = "";
        Map<Target, Value> originals = new HashMap<>();
        for (String line : answer.lines("state").toList()) {
            List<String> words = List.of(line.split(" ", -1));
            switch (words.get(0)) {
                case "command" -> command = line.substring("command ".length());
                case "generation" -> generation = Long.parseLong(words.get(1));
                case "paused" -> paused = true;
                case "original" -> {
                    Setting original = Requests.setting(words.get(1), words.get(2), words.get(3));
                    originals.put(original.target(), original.value());
                }
                default -> throw Answer.damaged("its state has the line " + Text.quote(line));
            }
        }
        return new HeadNodeState(generation, paused, originals, command);
    }
}
