package hpcbudget.cdk;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awscdk.App;
import software.amazon.awscdk.assertions.Annotations;
import software.amazon.awscdk.assertions.Match;
import software.amazon.awscdk.assertions.Template;

class HpcBudgetStackTest {
    private static HpcBudgetStack stack;
    private static Template template;

    @BeforeAll
    static void synthesize(@TempDir Path folder) throws IOException {
        stack = HpcBudgetApp.define(App.Builder.create()
                .outdir(folder.resolve("out").toString())
                .context(Map.of(
                        "cluster",
                        "lab",
                        "sender",
                        "hpc@example.org",
                        "alarmEmail",
                        "admin@example.org",
                        "lambdaJar",
                        Files.createFile(folder.resolve("empty.jar")).toString(),
                        "@aws-cdk/core:validateAgainstDefaultRules",
                        true))
                .build());
        template = Template.fromStack(stack);
    }

    @Test
    void cdkNagFindsNothing() {
        assertThat(Annotations.fromStack(stack).findError("*", Match.anyValue()))
                .extracting(message -> message.getEntry().getData())
                .isEmpty();
        assertThat(Annotations.fromStack(stack).findWarning("*", Match.stringLikeRegexp("AwsSolutions")))
                .isEmpty();
    }

    @Test
    void theDataOutlivesTheStackAndCanBeRecovered() {
        template.hasResource(
                "AWS::DynamoDB::Table",
                Map.of(
                        "DeletionPolicy",
                        "Retain",
                        "Properties",
                        Map.of("PointInTimeRecoverySpecification", Map.of("PointInTimeRecoveryEnabled", true))));
        template.hasResource(
                "AWS::S3::Bucket",
                Map.of(
                        "DeletionPolicy",
                        "Retain",
                        "Properties",
                        Map.of(
                                "VersioningConfiguration",
                                Map.of("Status", "Enabled"),
                                "PublicAccessBlockConfiguration",
                                Map.of("RestrictPublicBuckets", true))));
        assertThat(template.findResources("AWS::DynamoDB::Table")).containsOnlyKeys("StorageTableB43FDCE7");
        assertThat(template.findResources("AWS::S3::Bucket")).containsOnlyKeys("StorageBucket5CB7C8EA");
    }

    @Test
    void aCycleStartsEachWeekEachHourAndOnAnUpload() {
        template.hasResourceProperties("AWS::Events::Rule", Map.of("ScheduleExpression", "cron(0 0 ? * MON *)"));
        template.hasResourceProperties("AWS::Events::Rule", Map.of("ScheduleExpression", "cron(17 * * * ? *)"));
        template.hasResourceProperties(
                "AWS::Events::Rule",
                Map.of(
                        "EventPattern",
                        Map.of("detail", Map.of("object", Map.of("key", List.of(Map.of("prefix", "config/")))))));
        template.hasResourceProperties(
                "AWS::S3::Bucket",
                Map.of(
                        "NotificationConfiguration",
                        Map.of("EventBridgeConfiguration", Map.of("EventBridgeEnabled", true))));
    }

    @Test
    void theFiveMinuteRuleExistsOnlyWithResizeAndMailRightsFollowTheMailRegion(@TempDir Path folder)
            throws IOException {
        Template resizing = Template.fromStack(HpcBudgetApp.define(App.Builder.create()
                .outdir(folder.resolve("out").toString())
                .context(Map.of(
                        "cluster",
                        "lab",
                        "sender",
                        "hpc@example.org",
                        "resize",
                        "true",
                        "mailRegion",
                        "eu-central-1",
                        "memoryMb",
                        "2048",
                        "lambdaJar",
                        Files.createFile(folder.resolve("empty.jar")).toString()))
                .build()));

        assertThat(template.findResources("AWS::IAM::Policy").toString()).contains(":ses:, {Ref=AWS::Region}");
        assertThat(resizing.findResources("AWS::IAM::Policy").toString())
                .contains(":ses:eu-central-1:")
                .doesNotContain(":ses:,");
        resizing.hasResourceProperties("AWS::Lambda::Function", Map.of("MemorySize", 2048));
        template.resourceCountIs("AWS::Events::Rule", 3);
        resizing.hasResourceProperties(
                "AWS::Events::Rule",
                Map.of(
                        "ScheduleExpression",
                        "cron(4/5 * * * ? *)",
                        "Targets",
                        List.of(Match.objectLike(Map.of("Input", "{\"source\":\"hpcbudget.resize\"}")))));
    }

    @Test
    void aFailedRunAndNoRunBothRaiseAnAlarm() {
        template.hasResourceProperties(
                "AWS::CloudWatch::Alarm", Map.of("MetricName", "FailedRuns", "AlarmActions", Match.anyValue()));
        template.hasResourceProperties(
                "AWS::CloudWatch::Alarm", Map.of("MetricName", "Runs", "TreatMissingData", "breaching"));
        template.hasResourceProperties(
                "AWS::Lambda::Function",
                Map.of("DeadLetterConfig", Match.anyValue(), "LoggingConfig", Map.of("LogFormat", "JSON")));
    }

    @Test
    void commandsGoOnlyToThisClustersHeadNodeAndNoActionIsAWildcard() {
        template.hasResourceProperties(
                "AWS::IAM::Policy",
                Map.of(
                        "PolicyDocument",
                        Map.of(
                                "Statement",
                                Match.arrayWith(List.of(Match.objectLike(Map.of(
                                        "Action",
                                        "ssm:SendCommand",
                                        "Condition",
                                        Map.of(
                                                "StringEquals",
                                                Map.of(
                                                        "ssm:resourceTag/parallelcluster:cluster-name",
                                                        "lab",
                                                        "ssm:resourceTag/parallelcluster:node-type",
                                                        "HeadNode")))))))));
        assertThat(template.findResources("AWS::IAM::Policy").toString())
                .doesNotContain("AWS-RunShellScript", "document/*")
                .doesNotContainPattern("\\b[a-z0-9]+:[A-Za-z]*\\*");
        assertThat(template.findResources("AWS::IAM::ManagedPolicy").toString()).doesNotContain("ssm:");
    }

    @Test
    void thePortalHasSnapStartAUserPoolAndARoleThatCannotReachTheHeadNode(@TempDir Path folder) throws IOException {
        HpcBudgetStack withPortal = HpcBudgetApp.define(App.Builder.create()
                .outdir(folder.resolve("out").toString())
                .context(Map.of(
                        "cluster",
                        "lab",
                        "sender",
                        "hpc@example.org",
                        "portal",
                        "true",
                        "lambdaJar",
                        Files.createFile(folder.resolve("empty.jar")).toString()))
                .build());
        Template portal = Template.fromStack(withPortal);

        template.resourceCountIs("AWS::ApiGatewayV2::Api", 0);
        portal.hasResourceProperties(
                "AWS::Lambda::Function",
                Map.of(
                        "Handler",
                        "hpcbudget.aws.PortalHandler::handleRequest",
                        "SnapStart",
                        Map.of("ApplyOn", "PublishedVersions")));
        portal.hasResourceProperties(
                "AWS::Cognito::UserPool",
                Map.of(
                        "AutoVerifiedAttributes",
                        List.of("email"),
                        "UserAttributeUpdateSettings",
                        Map.of("AttributesRequireVerificationBeforeUpdate", List.of("email"))));
        assertThat(portal.findResources("AWS::IAM::Policy").entrySet())
                .filteredOn(policy -> policy.getKey().startsWith("Web"))
                .singleElement()
                .asString()
                .contains("dynamodb:LeadingKeys")
                .doesNotContain("ssm:", "ses:", "s3:Put", "dynamodb:UpdateItem", "dynamodb:DeleteItem");
        assertThat(Annotations.fromStack(withPortal).findError("*", Match.anyValue()))
                .extracting(message -> message.getEntry().getData())
                .isEmpty();
    }
}
