package hpcbudget.cdk;

import hpcbudget.core.cluster.ClusterAddress;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import software.constructs.Node;

/**
 * What is fixed at synthesis, from CDK's context ({@code -c key=value}).
 *
 * @param clusters the first is the one that a configuration without {@code clusters} means
 * @param sender the one address from which the function may send
 * @param mailRegion the region whose SES sends the mail, if not the stack's
 * @param resize whether to look at the cluster's machines every five minutes
 * @param meter whether the function gets EC2's state-change events
 * @param memoryMb the cycle's function's
 * @param lambdaJar the function's code
 */
record StackOptions(
        String stackName,
        List<ServedCluster> clusters,
        String sender,
        Optional<String> mailRegion,
        Optional<String> alarmEmail,

        boolean resize,
        boolean meter,
        int memoryMb,
        String lambdaJar) {
    static StackOptions from(Node context) {
        return from(key -> Optional.ofNullable(context.tryGetContext(key)).map(Object::toString));
    }

    static StackOptions from(Function<String, Optional<String>> value) {
        List<ServedCluster> clusters = addresses(value).stream()
                .map(address -> ServedCluster.of(address, value))
                .toList();
        String sender = value.apply("sender")
                .map(EmailAddress::new)
                .map(EmailAddress::text)
                .orElseThrow(() -> new IllegalArgumentException(
                        "give the address that mail comes from: -c sender=hpc@example.org"));
        Optional<String> mailRegion = value.apply("mailRegion");
        if (!mailRegion.stream().allMatch(name -> name.matches("[a-z]+(-[a-z]+)+-\\d+"))) {
            throw new IllegalArgumentException("give the code of a region that has SES: -c mailRegion=eu-west-1");
        }
        return new StackOptions(
                stackName(value, clusters.get(0)),
                clusters,
                sender,
                mailRegion,
                value.apply("alarmEmail").map(EmailAddress::new).map(EmailAddress::text),
                value.apply("resize").map(Boolean::parseBoolean).orElse(false),
                value.apply("meter").map(Boolean::parseBoolean).orElse(false),
                memoryMb(value),
                value.apply("lambdaJar").orElse("../functions/aws/target/hpcbudget-lambda.jar"));
    }

    private static int memoryMb(Function<String, Optional<String>> value) {
        return Optional.of(value.apply("memoryMb").orElse("1024"))
                .filter(text -> text.matches("\\d{4,5}"))
                .map(Integer::valueOf)
                .filter(size -> size >= 1024 && size <= 10_240)
                .orElseThrow(() ->
                        new IllegalArgumentException("give the function from 1024 to 10240 MB: -c memoryMb=2048"));
    }

    /** That of {@code cluster}, then those of {@code clusters}. */
    private static List<ClusterAddress> addresses(Function<String, Optional<String>> value) {
        List<ClusterAddress> addresses = Stream.concat(
                        value.apply("cluster").stream(),
                        value.apply("clusters").stream().flatMap(Pattern.compile(",")::splitAsStream))
                .map(String::strip)
                .map(ClusterAddress::parse)
                .distinct()
                .toList();
        if (addresses.isEmpty()) {
            throw new IllegalArgumentException("give ParallelCluster's name for the cluster: -c cluster=NAME");
        }
        Set<String> names = new HashSet<>();
        Set<String> ids = new HashSet<>();
        for (ClusterAddress address : addresses) {
            if (!names.add(address.name().toLowerCase(Locale.ROOT)) || !ids.add(address.id())) {
                throw new IllegalArgumentException(
                        address + " has the name or the id of another cluster; give each cluster once");
            }
        }
        return addresses;
    }

    /** It never follows from {@code clusters}, or a change to that list would make a second stack with an empty table. */
    private static String stackName(Function<String, Optional<String>> value, ServedCluster first) {
        return value.apply("stack")
                .or(() -> value.apply("cluster")
                        .map(unused -> "hpcbudget-" + first.address().name()))
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                "give the stack's name: -c stack=NAME. One that was deployed with -c cluster=lab is hpcbudget-lab"));
    }

    String description() {
        return "hpcbudget for the cluster" + (clusters.size() == 1 ? " " : "s ")
                + Text.list(clusters.stream().map(each -> each.address().name()).toList());
    }
}
