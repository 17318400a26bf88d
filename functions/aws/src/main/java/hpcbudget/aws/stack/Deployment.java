package hpcbudget.aws.stack;

import static java.util.Objects.requireNonNull;

import hpcbudget.core.app.Settings;
import hpcbudget.core.cluster.ClusterAddress;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.formats.config.AdapterConfig;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import software.amazon.awssdk.regions.Region;

/**
 * What the stack tells its function, through the environment.
 *
 * @param documents the SSM document of each cluster, in the same order
 */
public record Deployment(
        String stack,
        List<ClusterAddress> clusters,
        String table,
        String bucket,
        List<String> documents,
        URI s3Endpoint,
        String sender,
        Optional<Region> mailRegion,
        boolean resizes,
        boolean meters) {
    static Deployment of(Map<String, String> environment) {
        UnaryOperator<String> variable = name -> variable(environment, name);
        return new Deployment(
                variable.apply("STACK"),
                Stream.of(variable.apply("CLUSTER").split(",", -1))
                        .map(ClusterAddress::parse)
                        .toList(),
                variable.apply("TABLE"),
                variable.apply("BUCKET"),
                List.of(variable.apply("DOCUMENT").split(",", -1)),
                URI.create(variable.apply("S3_ENDPOINT")),
                variable.apply("SENDER"),
                Optional.ofNullable(environment.get("HPCBUDGET_MAIL_REGION")).map(Region::of),
                Boolean.parseBoolean(variable.apply("RESIZE")),
                Boolean.parseBoolean(environment.get("HPCBUDGET_METER")));
    }

    /** One that the stack always sets, for the cycle's function or the portal's. */
    public static String variable(Map<String, String> environment, String name) {
        return requireNonNull(environment.get("HPCBUDGET_" + name), "HPCBUDGET_" + name + " is not set");
    }

    /** Nothing if the stack was not given that cluster. A configuration with one unnamed cluster means the stack's first. */
    Optional<ClusterAddress> addressOf(AdapterConfig.Connection cluster) {
        return clusters.stream()
                .filter(each -> cluster.name().equals(Settings.Cluster.UNNAMED)
                        || each.name().equals(cluster.name()))
                .findFirst()
                .filter(each -> each.kind() == cluster.kind());
    }

    String documentOf(ClusterAddress cluster) {
        return documents.get(clusters.indexOf(cluster));
    }

    UnavailableException lacks(AdapterConfig.Connection cluster) {
        String name = cluster.name().equals(Settings.Cluster.UNNAMED)
                ? clusters.get(0).name()
                : cluster.name();
        return new UnavailableException(
                "The stack has no rights to a cluster " + name + " of kind " + Text.word(cluster.kind())
                        + "; it was deployed for " + Text.list(clusters)
                        + ". Correct the cluster's name or kind, or deploy the stack again with " + name
                        + switch (cluster.kind()) {
                            case PARALLELCLUSTER -> "";
                            case PCS -> ":CLUSTER_ID:LOGIN_GROUP_ID";
                            case SLURM -> ":NODE_ID";
                        }
                        + " in -c clusters=.");
    }
}
