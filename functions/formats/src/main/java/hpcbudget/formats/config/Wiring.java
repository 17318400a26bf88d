package hpcbudget.formats.config;

import java.util.Optional;

/**
 * Where things come from and are kept. Paths are relative to the configuration file.
 *
 * @param clusterName ParallelCluster's name for the cluster, where no stack supplies it
 */
public record Wiring(
        Optional<String> budgets,
        Optional<String> costFile,
        Optional<CostQuery> costQuery,
        Transport transport,
        Optional<String> clusterName,
        String sqlite,
        String folder,
        String outbox) {
    /** How the head node is reached. */
    public enum Transport {
        NONE,
        LOCAL,
        SSM
    }
}
