package hpcbudget.aws.doctor;

import static java.util.stream.Collectors.toMap;

import hpcbudget.aws.client.AwsErrors;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.cluster.QueueTags;
import hpcbudget.core.common.UnavailableException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.LaunchTemplate;
import software.amazon.awssdk.services.ec2.model.Tag;

/** Reads the queues' tags from ParallelCluster's launch templates, which exist even while no machine runs. */
public final class LaunchTemplateTags implements QueueTags {
    private final Ec2Client ec2;
    private final String cluster;
    private final String groupTag;

    public LaunchTemplateTags(Ec2Client ec2, String cluster, String groupTag) {
        this.ec2 = ec2;
        this.cluster = cluster;
        this.groupTag = groupTag;
    }

    @Override
    public Map<String, Set<String>> byQueue() {
        List<Map<String, String>> templates = AwsErrors.to(
                "EC2",
                () -> ec2.describeLaunchTemplatesPaginator().launchTemplates().stream()
                        .filter(template -> template.launchTemplateName().startsWith(cluster + "-"))
                        .map(this::instanceTags)
                        .toList());
        Map<String, Set<String>> byQueue = new HashMap<>();
        for (Map<String, String> tags : templates) {
            String queue = tags.get(ParallelCluster.QUEUE_TAG);
            if (queue != null && cluster.equals(tags.get(ParallelCluster.CLUSTER_TAG))) {
                Stream.ofNullable(tags.get(groupTag))
                        .forEach(byQueue.computeIfAbsent(queue, unused -> new HashSet<>())::add);
            }
        }
        if (byQueue.isEmpty()) {
            throw new UnavailableException("No launch template belongs to a queue of cluster " + cluster + ".");
        }
        return byQueue;
    }

    private Map<String, String> instanceTags(LaunchTemplate template) {
        return ec2
                .describeLaunchTemplateVersions(request -> request.launchTemplateId(template.launchTemplateId())
                        .versions(template.latestVersionNumber().toString()))
                .launchTemplateVersions()
                .stream()
                .flatMap(version -> version.launchTemplateData().tagSpecifications().stream())
                .filter(specification -> "instance".equals(specification.resourceTypeAsString()))
                .flatMap(specification -> specification.tags().stream())
                .collect(toMap(Tag::key, Tag::value, (one, other) -> other));
    }
}
