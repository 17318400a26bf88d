package hpcbudget.cdk;

import hpcbudget.core.common.EmailAddress;
import java.util.Optional;
import java.util.function.Function;
import software.constructs.Node;

/**
 * What is fixed at synthesis, from CDK's context ({@code -c key=value}).
 *
 * @param sender the one address from which the function may send
 * @param mailRegion the region whose SES sends the mail, if not the stack's
 * @param slurm the folder that holds Slurm's {@code bin} and {@code etc} on the head node
 * @param resumeEvents the file in which ParallelCluster notes machines that failed to start
 * @param resize whether to look at the cluster's machines every five minutes
 * @param meter whether the function gets EC2's state-change events
 * @param lambdaJar the function's code
 */
record StackOptions(
        String stackName,
        String cluster,
        String sender,
        Optional<String> mailRegion,
        Optional<String> alarmEmail,
        String slurm,
        String resumeEvents,
        boolean resize,
        boolean meter,
        String lambdaJar) {
    static StackOptions from(Node context) {
        Function<String, Optional<String>> value =
                key -> Optional.ofNullable(context.tryGetContext(key)).map(Object::toString);
        String cluster = value.apply("cluster")
                .filter(name -> name.matches("[a-zA-Z][a-zA-Z0-9-]{0,59}"))
                .orElseThrow(() ->
                        new IllegalArgumentException("give ParallelCluster's name for the cluster: -c cluster=NAME"));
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
                value.apply("stack").orElse("hpcbudget-" + cluster),
                cluster,
                sender,
                mailRegion,
                value.apply("alarmEmail").map(EmailAddress::new).map(EmailAddress::text),
                value.apply("slurm").orElse("/opt/slurm"),
                value.apply("resumeEvents").orElse("/var/log/parallelcluster/slurm_resume.events"),
                value.apply("resize").map(Boolean::parseBoolean).orElse(false),
                value.apply("meter").map(Boolean::parseBoolean).orElse(false),
                value.apply("lambdaJar").orElse("../functions/aws/target/hpcbudget-lambda.jar"));
    }
}
