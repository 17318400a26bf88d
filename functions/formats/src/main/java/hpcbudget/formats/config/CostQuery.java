package hpcbudget.formats.config;

import hpcbudget.formats.input.InstanceTypes;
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

    static CostQuery read(Section costs, boolean byMachine) {
        Section query = costs.section(
                "costExplorer",
                "tag",
                "category",
                "metric",
                "thisClusterOnly",
                "earlierClusters",
                "services",
                "instanceTypes",
                "linkedAccounts");
        if (!byMachine || query.has("tag") || query.has("category")) {
            query.requireOneOf("tag", "category");
        }
        List<String> services = query.has("services") ? query.list("services", Scalars::text) : List.of(EC2_COMPUTE);
        return new CostQuery(
                query.text("tag").orElse(null),
                query.text("category").orElse(null),
                byMachine,
                query.optional("metric", Scalars.choice(Metric.class)).orElse(Metric.AMORTIZED),
                query.optional("thisClusterOnly", Scalars::flag).orElse(true),
                query.list("earlierClusters", Scalars::text),
                services,
                query.list("instanceTypes", InstanceTypes::parse),
                query.list("linkedAccounts", Scalars.matching("\\d{12}", "an AWS account; write its 12 digits")));
    }
}
