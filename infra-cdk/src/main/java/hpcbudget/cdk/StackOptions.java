package hpcbudget.cdk;

import hpcbudget.core.cluster.ClusterAddress;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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
        String lambdaJar,
        Optional<PortalOptions> portal) {

    static StackOptions from(Context context) {
        List<ServedCluster> clusters = addresses(context).stream()
                .map(address -> ServedCluster.of(address, context))
                .toList();
        String sender = context.get("sender")
                .map(EmailAddress::new)
                .map(EmailAddress::text)
                .orElseThrow(() -> new IllegalArgumentException(
                        "give the address that mail comes from: -c sender=hpc@example.org"));
        Optional<String> mailRegion = context.get("mailRegion");
        if (!mailRegion.stream().allMatch(name -> name.matches("[a-z]+(-[a-z]+)+-\\d+"))) {
            throw new IllegalArgumentException("give the code of a region that has SES: -c mailRegion=eu-west-1");
        }
        return new StackOptions(
                stackName(context, clusters.get(0)),
                clusters,
                sender,
                mailRegion,
                context.get("alarmEmail").map(EmailAddress::new).map(EmailAddress::text),
                context.isOn("resize"),
                context.isOn("meter"),
                memoryMb(context),
                context.get("lambdaJar").orElse("../functions/aws/target/hpcbudget-lambda.jar"),
                PortalOptions.from(context));
    }

    private static int memoryMb(Context context) {
        return Optional.of(context.get("memoryMb").orElse("1024"))
                .filter(text -> text.matches("\\d{4,5}"))
                .map(Integer::valueOf)
                .filter(size -> size >= 1024 && size <= 10_240)
                .orElseThrow(() ->
                        new IllegalArgumentException("give the function from 1024 to 10240 MB: -c memoryMb=2048"));
    }

    /** That of {@code cluster}, then those of {@code clusters}. */
    private static List<ClusterAddress> addresses(Context context) {
        List<ClusterAddress> addresses = Stream.concat(
                        context.get("cluster").stream(),
                        context.get("clusters").stream().flatMap(Pattern.compile(",")::splitAsStream))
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
    private static String stackName(Context context, ServedCluster first) {
        return context.get("stack")
                .or(() -> context.get("cluster")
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
