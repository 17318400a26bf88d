package hpcbudget.core.allocation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.Field;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.cluster.Target;
import hpcbudget.core.cluster.Value;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Mode;
import hpcbudget.core.policy.Verdict;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.reconcile.Source;
import hpcbudget.core.value.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The QOS that allocations need. An account gets its levels and no other, or it could run past its cores unpreempted. */
final class Levels {
    private Levels() {}

    static void propose(Map<Group, List<Level>> wanted, Snapshot cluster, Verdict verdict) {
        Map<Group, List<Level>> levels = new LinkedHashMap<>(wanted);
        levels.entrySet().removeIf(each -> clashes(each.getKey(), each.getValue(), cluster, verdict));
        Map<Mode, Value> preempted = Map.of(
                Mode.ENFORCE, burstNames(levels, Group::enforced), Mode.OBSERVE, burstNames(levels, group -> true));
        levels.forEach((group, own) -> {
            String base = own.get(0).name();
            own.forEach(level -> verdict.proposals().add(ofQos(group, Field.QOS, level.name(), level.definition())));
            verdict.proposals()
                    .add(ofQos(group, Field.QOS_PREEMPTS, base, requireNonNull(preempted.get(group.mode()))));
            verdict.proposals()
                    .add(Proposal.of(
                            group, Field.ACCOUNT_QOS, new Value(names(own.stream()) + "/" + base), Source.ALLOCATION));
        });
        verdict.problems()
                .addAll(missingSettings(
                        cluster.config(), levels.values().stream().anyMatch(own -> own.size() > 1)));
    }

    private static Proposal ofQos(Group group, Field field, String qos, Value value) {
        return new Proposal(new Target(field, qos), value, 0, Source.ALLOCATION, group.name(), group.mode());
    }

    private static Value burstNames(Map<Group, List<Level>> levels, Predicate<Group> which) {
        return new Value(names(levels.entrySet().stream()
                .filter(each -> which.test(each.getKey()))
                .flatMap(each -> each.getValue().stream())
                .filter(level -> !level.isBase())));
    }

    private static String names(Stream<Level> levels) {
        return levels.map(Level::name).distinct().sorted().collect(joining(","));
    }

    private static boolean clashes(Group group, List<Level> levels, Snapshot cluster, Verdict verdict) {
        List<String> taken = levels.stream()
                .map(Level::name)
                .filter(name -> cluster.valueOf(new Target(Field.QOS, name)).isEmpty())
                .toList();
        taken.forEach(name -> verdict.problems()
                .add(Problem.warning(
                                "levels/taken/" + name,
                                "QOS " + name + " is the site's own",
                                "It is not taken over, so " + group.name()
                                        + " has its balance enforced but gets no levels. Rename that QOS.")
                        .failing(group.enforced())));
        return !taken.isEmpty();
    }

    private static List<Problem> missingSettings(SlurmConfig config, boolean burst) {
        List<Problem> problems = new ArrayList<>();
        if (!config.enforcesQos()) {
            problems.add(Problem.warning(
                            "levels/qos",
                            "Users can step outside their levels",
                            "AccountingStorageEnforce lacks qos, so anyone can ask for any QOS.")
                    .withFix(SlurmConfig.asClusterYaml(SlurmConfig.ENFORCE_ALL)));
        }
        if (!config.has(SlurmConfig.Feature.WEIGHS_QOS)) {
            problems.add(Problem.warning(
                            "levels/priority", "Base jobs do not go first", "Slurm gives no weight to a job's QOS.")
                    .withFix(SlurmConfig.asClusterYaml(
                            "PriorityType: priority/multifactor", "PriorityWeightQOS: 100000")));
        }
        if (burst && !config.has(SlurmConfig.Feature.PREEMPTS_BY_QOS)) {
            problems.add(Problem.warning(
                            "levels/preempt",
                            "Slurm does not preempt burst jobs",
                            "On a full cluster, base jobs wait for them.")
                    .withFix(SlurmConfig.asClusterYaml("PreemptType: preempt/qos", "PreemptMode: REQUEUE")));
        }
        return problems;
    }
}
