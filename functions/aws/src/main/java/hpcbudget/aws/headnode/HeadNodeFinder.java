package hpcbudget.aws.headnode;

import hpcbudget.aws.client.AwsErrors;
import hpcbudget.aws.client.Clients;
import hpcbudget.aws.ec2.Ec2Queries;
import hpcbudget.core.cluster.ClusterAddress;
import hpcbudget.core.cluster.ClusterKind;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.Instance;
import software.amazon.awssdk.services.ssm.model.InstanceInformation;
import software.amazon.awssdk.services.ssm.model.PingStatus;

/** Finds the machine that takes a cluster's commands. A command sent to tags that match nothing would not fail, so the instance is named. */
public final class HeadNodeFinder {
    private final Clients clients;
    private final ClusterAddress cluster;

    public HeadNodeFinder(Clients clients, ClusterAddress cluster) {
        this.clients = clients;
        this.cluster = cluster;
    }

    public ClusterKind kind() {
        return cluster.kind();
    }

    /** What that machine is called on this kind of cluster. */
    public String role() {
        return switch (cluster.kind()) {
            case PARALLELCLUSTER -> "head node";
            case PCS -> "login node";
            case SLURM -> "hybrid node";
        };
    }

    public String instanceId() {
        return switch (cluster.kind()) {
            case PARALLELCLUSTER -> headNode();
            case PCS -> loginNode();
            case SLURM -> cluster.id();
        };
    }

    /** Nothing if SSM has never heard of it. */
    public Optional<PingStatus> pingStatus(String instance) {
        return AwsErrors.to(
                        "SSM",
                        () -> clients.ssm()
                                .describeInstanceInformation(request -> request.filters(
                                        filter -> filter.key("InstanceIds").values(instance))))
                .instanceInformationList()
                .stream()
                .findFirst()
                .map(InstanceInformation::pingStatus);
    }

    private String headNode() {
        List<String> found = running().stream().sorted().toList();
        if (found.isEmpty()) {
            throw new UnavailableException("No running instance is tagged as the head node of cluster " + cluster.name()
                    + ". Start it, or deploy the stack with the right cluster name.");
        }
        if (found.size() > 1) {
            throw new UnavailableException("Several instances are tagged as the head node of cluster " + cluster.name()
                    + ": " + Text.list(found) + ". Remove the tags from those that are not.");
        }
        return found.get(0);
    }

    /** Any of them will do. The oldest that answers is taken, so that it is the same one from cycle to cycle. */
    private String loginNode() {
        List<String> found = running();
        if (found.isEmpty()) {
            throw new UnavailableException(
                    "No login node of cluster " + cluster.name() + " is running. Give compute node group "
                            + cluster.loginGroup().orElseThrow() + " of " + cluster.id()
                            + " a minimum of one instance, or deploy the stack with the right ids.");
        }
        return found.stream()
                .filter(each -> pingStatus(each).equals(Optional.of(PingStatus.ONLINE)))
                .findFirst()
                .orElse(found.get(0));
    }

    /** The oldest first. */
    private List<String> running() {
        List<Filter> filters = Stream.concat(
                        Ec2Queries.tagFilters(cluster.commandTags()),
                        Stream.of(Ec2Queries.filter("instance-state-name", List.of("running"))))
                .toList();
        return Ec2Queries.instances(clients, request -> request.filters(filters)).stream()
                .sorted(Comparator.comparing(Instance::launchTime).thenComparing(Instance::instanceId))
                .map(Instance::instanceId)
                .toList();
    }
}
