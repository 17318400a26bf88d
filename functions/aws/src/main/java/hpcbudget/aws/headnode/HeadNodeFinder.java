package hpcbudget.aws.headnode;

import hpcbudget.aws.client.AwsErrors;
import hpcbudget.aws.client.ClusterTags;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import java.util.List;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.Instance;

/** Finds the head node by its tags. A command sent to tags that match nothing would not fail, so the instance is named. */
public final class HeadNodeFinder {
    private final Ec2Client ec2;
    private final String cluster;

    public HeadNodeFinder(Ec2Client ec2, String cluster) {
        this.ec2 = ec2;
        this.cluster = cluster;
    }

    public String instanceId() {
        List<String> found = AwsErrors.to(
                "EC2",
                () -> ec2
                        .describeInstancesPaginator(request -> request.filters(
                                filter("tag:" + ClusterTags.CLUSTER, cluster),
                                filter("tag:" + ClusterTags.NODE_TYPE, "HeadNode"),
                                filter("instance-state-name", "running")))
                        .reservations()
                        .stream()
                        .flatMap(reservation -> reservation.instances().stream())
                        .map(Instance::instanceId)
                        .sorted()
                        .toList());
        if (found.isEmpty()) {
            throw new UnavailableException("No running instance is tagged as the head node of cluster " + cluster
                    + ". Start it, or deploy the stack with the right cluster name.");
        }
        if (found.size() > 1) {
            throw new UnavailableException("Several instances are tagged as the head node of cluster " + cluster + ": "
                    + Text.list(found) + ". Remove the tags from those that are not.");
        }
        return found.get(0);
    }

    private static Filter filter(String name, String value) {
        return Filter.builder().name(name).values(value).build();
    }
}
