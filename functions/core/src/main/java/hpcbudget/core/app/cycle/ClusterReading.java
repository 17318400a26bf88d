package hpcbudget.core.app.cycle;

import hpcbudget.core.app.Ports;
import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ProblemKeys;
import hpcbudget.core.common.UnavailableException;
import java.util.List;
import java.util.Optional;

/**
 * The cluster as a cycle first sees it.
 *
 * @param snapshot nothing if there is no cluster, or it could not be read
 */
record ClusterReading(Optional<ClusterSnapshot> snapshot, List<Problem> problems) {
    static ClusterReading take(Ports ports) {
        try {
            return new ClusterReading(ports.cluster().map(Cluster::observe), List.of());
        } catch (UnavailableException failure) {
            return new ClusterReading(
                    Optional.empty(),
                    List.of(Problem.failure(
                            ProblemKeys.NO_CLUSTER,
                            "The cluster could not be read",
                            failure.reason() + " Nothing in Slurm was changed.")));
        }
    }
}
