package hpcbudget.formats.config;

import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * Where things come from and are kept. Paths are relative to the configuration file.
 *
 * @param clusterName ParallelCluster's name for the cluster, where no stack supplies it
 */
public record AdapterConfig(
        Optional<String> budgets,
        Optional<String> costFile,
        Optional<CostQuery> costQuery,
        Optional<Dump> dump,
        Optional<String> machineFile,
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

    /**
     * A file of {@code sacct} output, which stands in for the cluster's own accounting.
     *
     * @param columns their names, if the file has no header
     */
    public record Dump(String file, ZoneId zone, List<String> columns) {}
}
