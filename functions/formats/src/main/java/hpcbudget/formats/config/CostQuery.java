package hpcbudget.formats.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to ask Cost Explorer.
 *
 * @param tag the cost allocation tag whose values are the groups' names
 * @param category the cost category that takes its place
 * @param byMachine whether cost that names no group is to be broken down by the machines that it is for
 * @param thisClusterOnly whether cost must carry the cluster's own tag
 * @param services none means all; likewise for the other lists
 */
public record CostQuery(
        @Nullable String tag,
        @Nullable String category,
        boolean byMachine,
        Metric metric,
        boolean thisClusterOnly,
        List<String> earlierClusters,
        List<String> services,
        List<String> instanceTypes,
        List<String> linkedAccounts) {
    public static final String EC2_COMPUTE = "Amazon Elastic Compute Cloud - Compute";

    public enum Metric {
        AMORTIZED,
        NET_AMORTIZED,
        UNBLENDED,
        NET_UNBLENDED
    }
}
