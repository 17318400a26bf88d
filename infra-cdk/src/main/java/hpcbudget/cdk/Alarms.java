package hpcbudget.cdk;

import java.util.Map;
import software.amazon.awscdk.Annotations;
import software.amazon.awscdk.Aws;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.services.cloudwatch.Alarm;
import software.amazon.awscdk.services.cloudwatch.ComparisonOperator;
import software.amazon.awscdk.services.cloudwatch.IMetric;
import software.amazon.awscdk.services.cloudwatch.Metric;
import software.amazon.awscdk.services.cloudwatch.TreatMissingData;
import software.amazon.awscdk.services.cloudwatch.actions.SnsAction;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.iam.ServicePrincipal;
import software.amazon.awscdk.services.sns.Topic;
import software.amazon.awscdk.services.sns.subscriptions.EmailSubscription;
import software.constructs.Construct;

/** Alarms go through SNS, so they arrive when the function or SES is what failed. */
final class Alarms extends Construct {
    private final Topic topic;

    Alarms(Construct scope, StackOptions options, CycleFunction cycle) {
        super(scope, "Alarms");
        topic = Topic.Builder.create(this, "Topic").enforceSsl(true).build();
        // A topic policy of our own replaces the default one, which is what lets alarms publish.
        PolicyStatement publishing = IamStatements.allow("sns:Publish", topic.getTopicArn());
        publishing.addPrincipals(new ServicePrincipal("cloudwatch.amazonaws.com"));
        publishing.addCondition("StringEquals", Map.of("aws:SourceAccount", Aws.ACCOUNT_ID));
        topic.addToResourcePolicy(publishing);
        options.alarmEmail()
                .ifPresentOrElse(
                        address -> topic.addSubscription(new EmailSubscription(address)),
                        () -> Annotations.of(this)
                                .addWarningV2(
                                        "hpcbudget:alarmEmail",
                                        "Nobody will hear the alarms. Give -c alarmEmail=ADDRESS, or subscribe to their topic."));

        whenAny(
                "FailedRun",
                hourly(options, "FailedRuns"),
                "A cycle failed, in whole or in part. Run hpcbudget status, or read the function's log.");
        whenAny(
                "DeadLetter",
                cycle.deadLetters().metricApproximateNumberOfMessagesVisible(),
                "An event failed three times. Read the function's log, then purge the queue.");
        notifying(Alarm.Builder.create(this, "NoRun")
                .metric(hourly(options, "Runs"))
                .alarmDescription("No cycle has ended for three hours. Slurm keeps the last limits.")
                .comparisonOperator(ComparisonOperator.LESS_THAN_THRESHOLD)
                .threshold(1)
                .evaluationPeriods(3)
                .treatMissingData(TreatMissingData.BREACHING));
    }

    static Metric hourly(StackOptions options, String name) {
        return Metric.Builder.create()
                .namespace("hpcbudget")
                .metricName(name)
                .dimensionsMap(Map.of("Stack", options.stackName()))
                .statistic("Sum")
                .period(Duration.hours(1))
                .build();
    }

    private void whenAny(String id, IMetric metric, String description) {
        notifying(Alarm.Builder.create(this, id)
                .metric(metric)
                .alarmDescription(description)
                .comparisonOperator(ComparisonOperator.GREATER_THAN_THRESHOLD)
                .threshold(0)
                .evaluationPeriods(1)
                .treatMissingData(TreatMissingData.NOT_BREACHING));
    }

    private void notifying(Alarm.Builder alarm) {
        alarm.build().addAlarmAction(new SnsAction(topic));
    }
}
