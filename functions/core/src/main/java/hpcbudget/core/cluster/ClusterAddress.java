package hpcbudget.core.cluster;

import hpcbudget.core.common.Text;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Where a cluster is found in an AWS account. A stack is given one for each cluster that it may reach.
 *
 * @param name as in the configuration
 * @param id the value of the tag that its machines and cost carry; for plain Slurm, the id of its SSM hybrid node
 * @param loginGroup on PCS, the id of the compute node group whose instances are its login nodes
 */
public record ClusterAddress(String name, ClusterKind kind, String id, Optional<String> loginGroup) {
    private static final Pattern FORM = Pattern.compile(
            "(?<name>[a-zA-Z][a-zA-Z0-9-]{0,59})(?::(?<pcs>pcs_[a-zA-Z0-9]+):(?<login>pcs_[a-zA-Z0-9]+)|:(?<hybrid>mi-[0-9a-f]{17}))?");

    public static ClusterAddress parallelCluster(String name) {
        return new ClusterAddress(name, ClusterKind.PARALLELCLUSTER, name, Optional.empty());
    }

    /** Reads what {@link #toString} writes. */
    public static ClusterAddress parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " is not a cluster; write NAME for ParallelCluster,"
                            + " NAME:CLUSTER_ID:LOGIN_GROUP_ID for PCS (both ids start with pcs_), or NAME:NODE_ID for an SSM hybrid node (mi- and 17 digits)");
        }
        String name = parts.group("name");
        if (parts.group("pcs") != null) {
            return new ClusterAddress(name, ClusterKind.PCS, parts.group("pcs"), Optional.of(parts.group("login")));
        }
        return parts.group("hybrid") == null
                ? parallelCluster(name)
                : new ClusterAddress(name, ClusterKind.SLURM, parts.group("hybrid"), Optional.empty());
    }

    /** Nothing for a cluster outside EC2. */
    public Optional<Ec2Platform> ec2() {
        return switch (kind) {
            case PARALLELCLUSTER -> Optional.of(new ParallelCluster());
            case PCS -> Optional.of(new Pcs(id));
            case SLURM -> Optional.empty();
        };
    }

    /** The tags of the instances that take commands. A hybrid node is named by its id, and needs none. */
    public Map<String, String> commandTags() {
        return new TreeMap<>(
                switch (kind) {
                    case PARALLELCLUSTER ->
                        Map.of(ParallelCluster.CLUSTER_TAG, id, ParallelCluster.NODE_TYPE_TAG, "HeadNode");
                    case PCS -> Map.of(Pcs.CLUSTER_TAG, id, Pcs.NODE_GROUP_TAG, loginGroup.orElseThrow());
                    case SLURM -> Map.<String, String>of();
                });
    }

    @Override
    public String toString() {
        return kind == ClusterKind.PARALLELCLUSTER
                ? name
                : name + ":" + id + loginGroup.map(group -> ":" + group).orElse("");
    }
}
