package hpcbudget.aws.ec2;

import hpcbudget.aws.client.AwsErrors;
import hpcbudget.aws.client.Clients;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import software.amazon.awssdk.services.ec2.model.DescribeInstancesRequest;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.Instance;

/** Asks EC2 for instances by filter. */
public final class Ec2Queries {
    private Ec2Queries() {}

    /** Those of every page. */
    public static List<Instance> instances(Clients clients, Consumer<DescribeInstancesRequest.Builder> request) {
        return AwsErrors.to(
                "EC2",
                () -> clients.ec2(clients.region()).describeInstancesPaginator(request).reservations().stream()
                        .flatMap(reservation -> reservation.instances().stream())
                        .toList());
    }

    public static Stream<Filter> tagFilters(Map<String, String> tags) {
        return tags.entrySet().stream().map(tag -> filter("tag:" + tag.getKey(), List.of(tag.getValue())));
    }

    public static Filter filter(String name, List<String> values) {
        return Filter.builder().name(name).values(values).build();
    }
}
