package hpcbudget.slurm.protocol;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.Association;
import hpcbudget.core.cluster.Qos;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.Tres;
import hpcbudget.core.common.UnavailableException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Reads what {@code sacctmgr} and {@code sshare} print. The columns here are those that the head-node script asks for. */
final class AccountingReader {
    private static final String OUR_DESCRIPTION = "hpcbudget";

    /** A row of the associations. The user is empty in an account's own. */
    private record AssociationRow(
            String account, String parent, String user, Tres group, Tres minutes, String qos, String defaultQos) {
        static AssociationRow of(List<String> row) {
            return new AssociationRow(
                    row.get(0),
                    row.get(1),
                    row.get(2),
                    Pairs.tres(row.get(3)),
                    Pairs.tres(row.get(4)),
                    row.get(5),
                    row.get(6));
        }

        Set<String> qosNames() {
            return Set.copyOf(Pairs.split(qos));
        }

        Tres counted(Map<Association, Tres> counters) {
            return counters.getOrDefault(new Association(account, user), Tres.NONE);
        }
    }

    private AccountingReader() {}

    static Map<String, SlurmAccount> accounts(HeadNodeResponse answer) {
        List<AssociationRow> rows =
                answer.rows("associations", 7).map(AssociationRow::of).toList();
        Map<Association, Tres> counters = answer.rowsIfAny("counters", 3)
                .collect(toMap(
                        row -> new Association(row.get(0).strip(), row.get(1)),
                        row -> Pairs.tres(row.get(2)),
                        (one, other) -> one));
        Map<String, List<String>> own =
                answer.rows("own-qos", 3).collect(toMap(row -> row.get(0), row -> row, (one, other) -> one));
        Map<String, List<SlurmAccount.Member>> members = new HashMap<>();
        Map<String, SlurmAccount> accounts = new TreeMap<>();
        for (AssociationRow row : rows) {
            if (!row.user().isEmpty()) {
                members.computeIfAbsent(row.account(), unused -> new ArrayList<>())
                        .add(new SlurmAccount.Member(
                                row.user(), row.qosNames(), row.group(), row.minutes(), row.counted(counters)));
            }
        }
        for (AssociationRow row : rows) {
            String name = row.account();
            if (row.user().isEmpty()) {
                accounts.put(
                        name,
                        new SlurmAccount(
                                name,
                                row.parent(),
                                row.group(),
                                row.minutes(),
                                row.counted(counters),
                                row.qosNames(),
                                row.defaultQos(),
                                ownQos(own.getOrDefault(name, List.of(name, "", "")), row.qos()),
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
        List<String> flags = Pairs.split(row.get(5));
        Tres perAccount = Pairs.tres(row.get(8));
        boolean base = row.get(4).equals("1000") && flags.contains("PartitionTimeLimit");
        boolean burst = row.get(4).equals("0") && row.get(7).equalsIgnoreCase("requeue");
        SlurmValue definition = row.get(0).startsWith(Qos.CEILING)
                ? new SlurmValue("ceiling")
                : new SlurmValue((base ? "base:" : burst ? "burst:" : "other:") + perAccount.get("cpu"));
        return new Qos(
                row.get(0),
                Pairs.tres(row.get(1)),
                Pairs.tres(row.get(2)),
                perAccount,
                row.get(9).isEmpty() ? BigDecimal.ONE : new BigDecimal(row.get(9)),
                flags.contains("UsageFactorSafe"),
                !row.get(3).isEmpty() && new BigDecimal(row.get(3)).compareTo(BigDecimal.ONE) > 0,
                flags.contains("OverPartQOS"),
                row.get(10).equals(OUR_DESCRIPTION) ? Optional.of(definition) : Optional.empty(),
                new SlurmValue(sorted(row.get(6))));
    }

    private static String sorted(String commas) {
        return Pairs.split(commas).stream().sorted().collect(joining(","));
    }
}
