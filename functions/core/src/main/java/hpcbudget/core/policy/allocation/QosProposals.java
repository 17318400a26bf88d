package hpcbudget.core.policy.allocation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fix;
import hpcbudget.core.cluster.Remedy;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.check.EnforcementCheck;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Mode;
import hpcbudget.core.policy.PolicyResult;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The QOS that allocations need. An account gets its levels and no other, or it could run past its cores unpreempted. */
final class QosProposals {
    private QosProposals() {}

    static void propose(Map<Group, List<QosLevel>> wanted, ClusterSnapshot cluster, PolicyResult result) {
        Map<Group, List<QosLevel>> levels = new LinkedHashMap<>(wanted);
        levels.entrySet().removeIf(each -> clashes(each.getKey(), each.getValue(), cluster, result));
        Map<Mode, SlurmValue> preempted = Map.of(
                Mode.ENFORCE,
                burstNames(levels, Group::enforced, cluster),
                Mode.OBSERVE,
                burstNames(levels, group -> true, cluster));
        levels.forEach((group, own) -> {
            String base = own.get(0).name();
            own.forEach(
                    level -> result.proposals().add(ofQos(group, SlurmField.QOS, level.name(), level.definition())));
            result.proposals()
                    .add(ofQos(group, SlurmField.QOS_PREEMPTS, base, requireNonNull(preempted.get(group.mode()))));
            result.proposals()
                    .add(Proposal.of(
                            group,
                            SlurmField.ACCOUNT_QOS,
                            new SlurmValue(names(own.stream()) + "/" + base),
                            LimitSource.ALLOCATION));
        });
        result.problems()
                .addAll(missingSettings(cluster, levels.values().stream().anyMatch(own -> own.size() > 1)));
    }

    private static Proposal ofQos(Group group, SlurmField field, String qos, SlurmValue value) {
        return Proposal.of(group, new SlurmTarget(field, qos), value, LimitSource.ALLOCATION);
    }

    /** Clusters that share a slurmdbd share each base level's list, so it has the burst levels of all of them. */
    private static SlurmValue burstNames(
            Map<Group, List<QosLevel>> levels, Predicate<Group> which, ClusterSnapshot cluster) {
        Stream<QosLevel> own = levels.entrySet().stream()
                .filter(each -> which.test(each.getKey()))
                .flatMap(each -> each.getValue().stream());
        Stream<QosLevel> others =
                cluster.headNode().qosOfOthers().stream().flatMap(name -> QosLevel.named(name).stream());
        return new SlurmValue(names(Stream.concat(own, others).filter(level -> !level.isBase())));
    }

    private static String names(Stream<QosLevel> levels) {
        return levels.map(QosLevel::name).distinct().sorted().collect(joining(","));
    }

    private static boolean clashes(Group group, List<QosLevel> levels, ClusterSnapshot cluster, PolicyResult result) {
        List<String> taken = levels.stream()
                .map(QosLevel::name)
                .filter(name ->
                        cluster.valueOf(new SlurmTarget(SlurmField.QOS, name)).isEmpty())
                .toList();
        taken.forEach(name -> result.problems()
                .add(Problem.warning(
                                "levels/taken/" + name,
                                "QOS " + name + " is the site's own",
                                "It is not taken over, so " + group.name()
                                        + " has its balance enforced but gets no levels. Rename that QOS.")
                        .failing(group.enforced())));
        return !taken.isEmpty();
    }

    private static List<Problem> missingSettings(ClusterSnapshot cluster, boolean burst) {
        SlurmConfig config = cluster.config();
        List<Problem> problems = new ArrayList<>();
        if (!config.enforcesQos()) {
            problems.add(Problem.warning(
                            "levels/qos",
                            "Users can step outside their levels",
                            "AccountingStorageEnforce lacks qos, so anyone can ask for any QOS.")
                    .withFix(config.describe(EnforcementCheck.fix(cluster))));
        }
        if (!config.has(SlurmConfig.Feature.WEIGHS_QOS)) {
            problems.add(Problem.warning(
                            "levels/priority", "Base jobs do not go first", "Slurm gives no weight to a job's QOS.")
                    .withFix(config.describe(
                            config.multifactor(Fix.of(Remedy.WEIGH_QOS)).setting("PriorityWeightQOS", "100000"))));
        }
        if (burst && !config.has(SlurmConfig.Feature.PREEMPTS_BY_QOS)) {
            problems.add(Problem.warning(
                            "levels/preempt",
                            "Slurm does not preempt burst jobs",
                            "On a full cluster, base jobs wait for them.")
                    .withFix(config.describe(Fix.of(Remedy.PREEMPT_BY_QOS)
                            .setting("PreemptType", "preempt/qos")
                            .setting("PreemptMode", "REQUEUE"))));
        }
        return problems;
    }
}
