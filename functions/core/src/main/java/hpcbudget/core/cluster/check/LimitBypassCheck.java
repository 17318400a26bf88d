package hpcbudget.core.cluster.check;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fix;
import hpcbudget.core.cluster.Qos;
import hpcbudget.core.cluster.Remedy;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the ways in which Slurm would store a limit and still let jobs pass it. */
public final class LimitBypassCheck {
    private final ClusterSnapshot snapshot;
    private final Map<String, Set<String>> qosByAccount = new HashMap<>();

    private final Optional<Problem> limitsIgnored;

    public LimitBypassCheck(ClusterSnapshot snapshot) {
        this.limitsIgnored = EnforcementCheck.in(snapshot);
        this.snapshot = snapshot;
        for (SlurmAccount account : snapshot.accounts().values()) {
            for (String above : snapshot.lineage(account.name())) {
                Set<String> granted = qosByAccount.computeIfAbsent(above, unused -> new HashSet<>());
                account.members().forEach(member -> granted.addAll(member.qos()));
            }
        }
    }

    /** What defeats a limit on the target. A cause gives the same problem for every target that it defeats. */
    public List<Problem> around(SlurmTarget target) {
        return limitsIgnored.map(List::of).orElseGet(() -> throughQos(target));
    }

    public List<Problem> throughQos(SlurmTarget target) {
        List<Problem> found = new ArrayList<>();
        SlurmField field = target.field();
        if (field == SlurmField.QOS_NODES) {
            snapshot.qos().values().stream()
                    .filter(qos -> qos.overridesPartition() && qos.group().has("node"))
                    .forEach(qos -> found.add(Problem.warning(
                                    "slurm/qos/" + qos.name() + "/ceiling",
                                    "QOS " + qos.name() + " overrides the ceiling",
                                    "It has OverPartQOS and its own GrpTRES=node, so its jobs can pass the ceiling.")
                            .withFix(fix(Remedy.KEEP_QOS_UNDER_CEILING, qos, "Flags-=OverPartQOS"))));
        }
        if (!field.isLimit()) {
            return found;
        }
        String account = target.account().orElseThrow();
        String limit = (field.isMinutes() ? "GrpTRESMins=" : "GrpTRES=") + field.resource();
        for (Qos qos : snapshot.qos().values()) {
            if ((field.isMinutes() ? qos.minutes() : qos.group()).has(field.resource())
                    && reaches(account, qos)
                    && !(isCeiling(qos) && limit.equals("GrpTRES=node"))) {
                found.add(overridingQos(
                        qos,
                        "has its own " + limit + ", which Slurm uses in place of the account's",
                        Remedy.CLEAR_QOS_LIMIT,
                        limit + "=-1"));
            }
            if (!field.isMinutes() && qos.raisesLimits() && reaches(account, qos)) {
                found.add(overridingQos(
                        qos,
                        "has a LimitFactor above 1, which multiplies the account's limit",
                        Remedy.CLEAR_QOS_LIMIT,
                        "LimitFactor=-1"));
            }
            if (field.isMinutes() && qos.usageFactor().compareTo(BigDecimal.ONE) < 0 && reaches(account, qos)) {
                found.add(overridingQos(
                        qos,
                        "has a UsageFactor of "
                                + qos.usageFactor().stripTrailingZeros().toPlainString()
                                + ", by which Slurm multiplies the minutes that it counts",
                        Remedy.COUNT_QOS_USAGE,
                        "UsageFactor=1"));
            }
        }
        return found;
    }

    /**
     * The nodes that auto-resize allows, if Slurm takes that limit in place of the account's cap on nodes. {@link #throughQos} leaves this out, because it is
     * hpcbudget's own setting, and the next cycle would undo a fix.
     */
    public Optional<Long> ceilingOver(String account) {
        return snapshot.qos().values().stream()
                .filter(qos -> isCeiling(qos) && qos.group().has("node") && reaches(account, qos))
                .map(qos -> qos.group().amount("node"))
                .findFirst();
    }

    /** Whether Slurm holds all of the account's jobs to its cap on nodes. */
    public boolean keepsCapOnNodes(String account) {
        return ceilingOver(account).isEmpty()
                && around(new SlurmTarget(SlurmField.ACCOUNT_NODES, account)).isEmpty();
    }

    /** Whether jobs of the account, or of one under it, can have that QOS. */
    public boolean reaches(String account, Qos qos) {
        return !snapshot.config().enforcesQos()
                || qosByAccount.getOrDefault(account, Set.of()).contains(qos.name())
                || snapshot.partitions().stream()
                        .anyMatch(
                                partition -> partition.qos().equals(qos.name()) && snapshot.admits(partition, account));
    }

    private boolean isCeiling(Qos qos) {
        return qos.name().equals(snapshot.headNode().ceiling());
    }

    private Problem overridingQos(Qos qos, String fault, Remedy remedy, String setting) {
        String who = snapshot.config().enforcesQos()
                ? ""
                : " Any user can ask for it, because AccountingStorageEnforce lacks qos.";
        return Problem.warning(
                        "slurm/qos/" + qos.name() + "/" + setting,
                        "QOS " + qos.name() + " overrides account limits",
                        "QOS " + qos.name() + " " + fault + ", so its jobs can pass their group's limit." + who)
                .withFix(fix(remedy, qos, setting));
    }

    private String fix(Remedy remedy, Qos qos, String setting) {
        return snapshot.config()
                .describe(Fix.of(remedy)
                        .command(
                                "sacctmgr -i modify qos where name=" + Text.shellWord(qos.name()) + " set " + setting));
    }
}
