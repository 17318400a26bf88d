package hpcbudget.core.app.cycle;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.service.Provisioning;
import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.reconcile.Change;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ProblemKeys;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The cluster as a cycle first sees it.
 *
 * @param snapshot nothing if there is no cluster, or it could not be read
 * @param provisioned the accounts and associations that the cycle made or removed before it went on
 */
record ClusterReading(Optional<ClusterSnapshot> snapshot, List<Change> provisioned, List<Problem> problems) {
    ClusterReading(Optional<ClusterSnapshot> snapshot, List<Problem> problems) {
        this(snapshot, List.of(), problems);
    }

    ClusterReading after(Provisioning.Outcome outcome) {
        return new ClusterReading(
                Optional.of(outcome.after()),
                outcome.changes(),
                Stream.concat(problems.stream(), outcome.problems().stream()).toList());
    }

    static ClusterReading take(Ports ports) {
        try {
            Optional<ClusterSnapshot> snapshot = ports.cluster().map(Cluster::observe);
            List<String> lines =
                    snapshot.map(seen -> seen.reading().unreadable()).orElse(List.of());
            return new ClusterReading(snapshot, lines.isEmpty() ? List.of() : List.of(unreadable(lines)));
        } catch (UnavailableException failure) {
            return new ClusterReading(
                    Optional.empty(),
                    List.of(Problem.failure(
                            ProblemKeys.NO_CLUSTER,
                            "The cluster could not be read",
                            failure.reason() + " Nothing in Slurm was changed.")));
        }
    }

    private static Problem unreadable(List<String> lines) {
        return Problem.warning(
                "slurm/unreadable",
                "Some of what Slurm printed makes no sense",
                "These records are left out, and everything else goes on: "
                        + Text.list(lines.stream().map(Text::quote).toList())
                        + ". If one has an odd name or setting, correct that in Slurm.");
    }
}
