package hpcbudget.core.app.doctor;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Puts the checks of several clusters in one list. */
final class ClusterChecks {
    private ClusterChecks() {}

    /** A group needs an account on only one cluster, so it is missed only if every cluster misses it. */
    static List<Check> together(Map<String, List<Check>> byCluster) {
        List<Set<String>> found = byCluster.values().stream()
                .map(checks -> checks.stream()
                        .flatMap(check -> check.problems().stream())
                        .map(Problem::key)
                        .collect(toSet()))
                .toList();
        Predicate<Problem> matters = problem -> !problem.key().startsWith("slurm/missing-account/")
                || found.stream().allMatch(keys -> keys.contains(problem.key()));
        return byCluster.entrySet().stream()
                .flatMap(cluster -> cluster.getValue().stream()
                        .map(check -> new Check(
                                        check.name(),
                                        check.problems().stream()
                                                .filter(matters)
                                                .toList())
                                .on(cluster.getKey())))
                .toList();
    }
}
