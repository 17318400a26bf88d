package hpcbudget.cdk;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awscdk.services.events.EventPattern;
import software.amazon.awscdk.services.events.Rule;
import software.amazon.awscdk.services.events.RuleTargetInput;
import software.amazon.awscdk.services.events.Schedule;
import software.amazon.awscdk.services.events.targets.LambdaFunction;
import software.constructs.Construct;

/** What starts the function. The schedules never coincide, so neither waits for the other's lease. */
final class Triggers extends Construct {
    Triggers(Construct scope, StackOptions options, Storage storage, CycleFunction cycle) {
        super(scope, "Triggers");
        List<LambdaFunction> targets = List.of(LambdaFunction.Builder.create(cycle.function())
                .deadLetterQueue(cycle.deadLetters())
                .build());
        Rule.Builder.create(this, "Weekly")
                .description("Sets the new week's limits.")
                .schedule(Schedule.expression("cron(0 0 ? * MON *)"))
                .targets(targets)
                .build();
        Rule.Builder.create(this, "Hourly")
                .description("Follows the bill, and repairs drift.")
                .schedule(Schedule.expression("cron(17 * * * ? *)"))
                .targets(targets)
                .build();
        if (options.resize()) {
            LambdaFunction resize = LambdaFunction.Builder.create(cycle.function())
                    .deadLetterQueue(cycle.deadLetters())
                    .event(RuleTargetInput.fromObject(Map.of("source", "hpcbudget.resize")))
                    .build();
            Rule.Builder.create(this, "Resize")
                    .description("Looks after the cluster's machines.")
                    .schedule(Schedule.expression("cron(4/5 * * * ? *)"))
                    .targets(List.of(resize))
                    .build();
        }
        if (options.meter()) {
            // The events carry no tags, so the rule cannot pick out the cluster's instances.
            Rule.Builder.create(this, "Machines")
                    .description("Tells the meter when an instance starts and stops.")
                    .eventPattern(EventPattern.builder()
                            .source(List.of("aws.ec2"))
                            .detailType(List.of("EC2 Instance State-change Notification"))
                            .detail(Map.of("state", List.of("running", "shutting-down", "stopping", "terminated")))
                            .build())
                    .targets(targets)
                    .build();
        }
        Rule.Builder.create(this, "Configuration")
                .description("Applies a new configuration or budget sheet.")
                .eventPattern(EventPattern.builder()
                        .source(List.of("aws.s3"))
                        .detailType(List.of("Object Created"))
                        .detail(new TreeMap<>(Map.of(
                                "bucket",
                                Map.of("name", List.of(storage.bucket().getBucketName())),
                                "object",
                                Map.of("key", List.of(Map.of("prefix", "config/"))))))
                        .build())
                .targets(targets)
                .build();
    }
}
