package hpcbudget.cdk;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import software.amazon.awscdk.ArnComponents;
import software.amazon.awscdk.Aws;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.iam.Role;
import software.amazon.awscdk.services.lambda.Function;
import software.amazon.awscdk.services.logs.LogGroup;
import software.amazon.awscdk.services.sqs.Queue;
import software.amazon.awscdk.services.sqs.QueueEncryption;
import software.constructs.Construct;

/** The function, its role, its log, and the queue for events that it could not handle. */
final class CycleFunction extends Construct {
    private final Function function;
    private final Queue deadLetters;
    private final LogGroup log;

    CycleFunction(Construct scope, StackOptions options, Storage storage, List<HeadNodeDocument> documents) {
        super(scope, "Cycle");
        log = FunctionParts.log(this);
        deadLetters = Queue.Builder.create(this, "DeadLetters")
                .retentionPeriod(Duration.days(14))
                .encryption(QueueEncryption.SQS_MANAGED)
                .enforceSsl(true)
                .build();
        Role role = FunctionParts.role(this);
        Stream.of(
                        storage.reading(),
                        storage.writingTheStore(),
                        documents.stream()
                                .flatMap(document -> document.sending().stream())
                                .toList(),
                        ownRights(options, storage))
                .flatMap(List::stream)
                .forEach(role::addToPolicy);
        function = FunctionParts.function(
                        this, options, "hpcbudget.aws.Handler", environment(options, storage, documents))
                .memorySize(options.memoryMb())
                .timeout(Duration.minutes(15))
                .role(role)
                .logGroup(log)
                .deadLetterQueue(deadLetters)
                .build();
        IamStatements.except(
                role,
                "IAM5",
                "Objects are limited to folders of the stack's bucket, instances by the head node's tags, and mail by its sender."
                        + " The other wildcards are for read-only actions that take no resource.");
    }

    Function function() {
        return function;
    }

    Queue deadLetters() {
        return deadLetters;
    }

    LogGroup log() {
        return log;
    }

    private static Map<String, String> environment(
            StackOptions options, Storage storage, List<HeadNodeDocument> documents) {
        Map<String, String> variables = new TreeMap<>();
        variables.put("HPCBUDGET_STACK", options.stackName());
        variables.put(
                "HPCBUDGET_CLUSTER",
                options.clusters().stream()
                        .map(each -> each.address().toString())
                        .collect(joining(",")));
        variables.put("HPCBUDGET_SENDER", options.sender());
        options.mailRegion().ifPresent(region -> variables.put("HPCBUDGET_MAIL_REGION", region));
        variables.put("HPCBUDGET_RESIZE", Boolean.toString(options.resize()));
        if (options.meter()) {
            variables.put("HPCBUDGET_METER", "true");
        }
        variables.put("HPCBUDGET_TABLE", storage.table().getTableName());
        variables.put("HPCBUDGET_BUCKET", storage.bucket().getBucketName());
        variables.put("HPCBUDGET_S3_ENDPOINT", "https://" + storage.regionalHost());
        variables.put(
                "HPCBUDGET_DOCUMENT",
                documents.stream().map(HeadNodeDocument::name).collect(joining(",")));
        return variables;
    }

    private List<PolicyStatement> ownRights(StackOptions options, Storage storage) {
        // SES also authorises against a verified recipient's identity, and against an identity's default configuration
        // set.
        PolicyStatement mail = IamStatements.allow(
                "ses:SendRawEmail", anyInSes(options, "identity"), anyInSes(options, "configuration-set"));
        mail.addCondition("StringEquals", Map.of("ses:FromAddress", options.sender()));
        return List.of(
                mail,
                IamStatements.allow("ses:GetEmailIdentity", anyInSes(options, "identity")),
                IamStatements.allow("logs:CreateLogStream logs:PutLogEvents", log.getLogGroupArn()),
                IamStatements.allow("s3:GetObject s3:PutObject", storage.objects("transfer")),
                IamStatements.allow(
                        "s3:PutObject", storage.objects("history"), storage.objects("jobs"), storage.objects("report")),
                IamStatements.allow(
                        "ce:GetCostAndUsage ce:ListCostAllocationTags ce:ListCostCategoryDefinitions pricing:GetProducts"
                                + " ses:GetAccount ses:GetSendQuota ses:ListSuppressedDestinations"
                                + " ec2:DescribeInstances ec2:DescribeInstanceTypes ec2:DescribeLaunchTemplates ec2:DescribeLaunchTemplateVersions"
                                + " ec2:DescribeSpotPriceHistory ec2:DescribeVolumes"
                                + " ssm:GetCommandInvocation ssm:DescribeInstanceInformation",
                        "*"));
    }

    private String anyInSes(StackOptions options, String resource) {
        return Stack.of(this)
                .formatArn(ArnComponents.builder()
                        .service("ses")
                        .region(options.mailRegion().orElse(Aws.REGION))
                        .resource(resource)
                        .resourceName("*")
                        .build());
    }
}
