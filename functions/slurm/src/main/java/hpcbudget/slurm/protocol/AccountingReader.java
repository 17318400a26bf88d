package hpcbudget.slurm.protocol;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.Association;
import hpcbudget.core.cluster.Qos;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.Tres;
import hpcbudget.core.common.UnavailableException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads what {@code sacctmgr} and {@code sshare} print. The columns here are those that the head-node script asks for. */
final class AccountingReader {
    private static final String OUR_DESCRIPTION = "hpcbudget";

    private AccountingReader() {}

    static Map<String, SlurmAccount> accounts(HeadNodeResponse answer) {
        List<List<String>> rows = answer.rows("associations", 7).toList();
        Map<Association, Tres> counted = answer.has("counters")
                ? answer.rows("counters", 3)
                        .collect(toMap(
                                row -> new Association(row.get(0).strip(), row.get(1)),
                                row -> Pairs.tres(row.get(2)),
                                (one, other) -> one))
                : Map.of();
        Map<String, List<SlurmAccount.Member>> members = rows.stream()
                .filter(row -> !row.get(2).isEmpty())
                .collect(groupingBy(
                        row -> row.get(0),
                        mapping(
                                row -> new SlurmAccount.Member(
                                        row.get(2),
                                        Set.copyOf(Pairs.split(row.get(5))),
                                        Pairs.tres(row.get(3)),
                                        Pairs.tres(row.get(4)),
                                        counted.getOrDefault(new Association(row.get(0), row.get(2)), Tres.NONE)),
                                Collectors.toList())));
        Map<String, List<String>> own =
                answer.rows("own-qos", 3).collect(toMap(row -> row.get(0), row -> row, (one, other) -> one));

        Map<String, SlurmAccount> accounts = new TreeMap<>();
        for (List<String> row : rows) {
            String name = row.get(0);
            if (row.get(2).isEmpty()) {
                accounts.put(
                        name,
                        new SlurmAccount(
                                name,
                                row.get(1),
                                Pairs.tres(row.get(3)),
                                Pairs.tres(row.get(4)),
                                counted.getOrDefault(new Association(name, ""), Tres.NONE),
                                Set.copyOf(Pairs.split(row.get(5))),
                                row.get(6),
                                ownQos(own.getOrDefault(name, List.of(name, "", "")), row.get(5)),
                                members.getOrDefault(name, List.of())));
            }
        }
        // sacctmgr can print nothing and still exit 0. Every cluster has root, so without it this is not the whole
        // list.
        if (!accounts.containsKey("root")) {
            throw new UnavailableException(
                    "Slurm's accounting lists no accounts for this cluster. Check that slurmdbd is up and knows the cluster.");
        }
        return accounts;
    }

    static Map<String, Qos> qos(HeadNodeResponse answer) {
        return answer.rowsEndingInText("qos", 11)
                .flatMap(answer.orUnreadable(AccountingReader::qos))
                .collect(toMap(Qos::name, qos -> qos, (one, other) -> one, TreeMap::new));
    }

    /** sacctmgr does not show whether an account's own list adds to its parent's or replaces it, so the list in effect stands for it. */
    private static SlurmValue ownQos(List<String> own, String inEffect) {
        return own.get(1).isEmpty() && own.get(2).isEmpty()
                ? SlurmValue.UNSET
                : new SlurmValue((own.get(1).isEmpty() ? "" : sorted(inEffect)) + "/" + own.get(2));
    }

    private static Qos qos(List<String> row) {
        boolean base = row.get(4).equals("1000") && Pairs.split(row.get(5)).contains("PartitionTimeLimit");
        boolean burst = row.get(4).equals("0") && row.get(7).equalsIgnoreCase("requeue");
        SlurmValue definition = row.get(0).startsWith(Qos.CEILING)
                ? new SlurmValue("ceiling")
                : new SlurmValue((base ? "base:" : burst ? "burst:" : "other:")
                        + Pairs.tres(row.get(8)).get("cpu"));
        return new Qos(
                row.get(0),
                Pairs.tres(row.get(1)),
                Pairs.tres(row.get(2)),
                Pairs.tres(row.get(8)),
                row.get(9).isEmpty() ? BigDecimal.ONE : new BigDecimal(row.get(9)),
                Pairs.split(row.get(5)).contains("UsageFactorSafe"),
                !row.get(3).isEmpty() && new BigDecimal(row.get(3)).compareTo(BigDecimal.ONE) > 0,
                Pairs.split(row.get(5)).contains("OverPartQOS"),
                Optional.of(definition).filter(unused -> row.get(10).equals(OUR_DESCRIPTION)),
                new SlurmValue(sorted(row.get(6))));
    }

    private static String sorted(String commas) {
        return Pairs.split(commas).stream().sorted().collect(joining(","));
    }
}
