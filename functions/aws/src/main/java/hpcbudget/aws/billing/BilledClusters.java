package hpcbudget.aws.billing;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.ClusterAddress;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.cluster.Pcs;
import hpcbudget.formats.config.CostQuery;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The clusters whose cost is read, by the values of the tags that it carries.
 *
 * @param parallelClusters their names
 * @param pcsClusters their ids
 * @param loginGroups the ids of PCS's compute node groups that run no jobs
 * @param withoutId the names of those whose tag has a value that is not known
 */
public record BilledClusters(
        List<String> parallelClusters, List<String> pcsClusters, Set<String> loginGroups, List<String> withoutId) {
    /** The order in which the present clusters are listed makes no difference. An earlier one is a name, or PCS's id, which then stands for a cluster that has none. */
    public static BilledClusters of(Collection<ClusterAddress> present, List<String> earlier, List<String> withoutId) {
        List<String> all = Stream.concat(
                        present.stream().map(ClusterAddress::id).sorted(), earlier.stream())
                .toList();
        return new BilledClusters(
                all.stream().filter(id -> !isPcs(id)).toList(),
                all.stream().filter(BilledClusters::isPcs).toList(),
                present.stream().flatMap(each -> each.loginGroup().stream()).collect(toSet()),
                earlier.stream().anyMatch(BilledClusters::isPcs) ? List.of() : withoutId);
    }

    List<String> all() {
        return Stream.concat(parallelClusters.stream(), pcsClusters.stream()).toList();
    }

    /** The values of each tag that marks a cluster's cost. */
    SortedMap<String, List<String>> byTag() {
        SortedMap<String, List<String>> values =
                new TreeMap<>(Map.of(ParallelCluster.CLUSTER_TAG, parallelClusters, Pcs.CLUSTER_TAG, pcsClusters));
        values.values().removeIf(List::isEmpty);
        return values;
    }

    /** The tags that must be active for that query, besides the group's. */
    public List<String> tagsFor(CostQuery query) {
        List<String> tags = new ArrayList<>(query.thisClusterOnly() ? byTag().keySet() : List.of());
        if (query.byMachine() && mayHaveQueues()) {
            tags.addAll(
                    List.of(ParallelCluster.QUEUE_TAG, ParallelCluster.RESOURCE_TAG, ParallelCluster.NODE_TYPE_TAG));
        }
        if (query.byMachine() && !pcsClusters.isEmpty()) {
            tags.add(Pcs.NODE_GROUP_TAG);
        }
        return tags;
    }

    /** Whether cost may be tagged with a queue, as only ParallelCluster's is. A site that names no cluster is taken to have one of those. */
    boolean mayHaveQueues() {
        return !parallelClusters.isEmpty() || pcsClusters.isEmpty();
    }

    private static boolean isPcs(String id) {
        return id.startsWith("pcs_");
    }
}
