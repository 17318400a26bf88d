package hpcbudget.cdk;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import software.amazon.awscdk.Aws;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.RemovalPolicy;
import software.amazon.awscdk.services.dynamodb.Attribute;
import software.amazon.awscdk.services.dynamodb.AttributeType;
import software.amazon.awscdk.services.dynamodb.BillingMode;
import software.amazon.awscdk.services.dynamodb.PointInTimeRecoverySpecification;
import software.amazon.awscdk.services.dynamodb.Table;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.s3.BlockPublicAccess;
import software.amazon.awscdk.services.s3.Bucket;
import software.amazon.awscdk.services.s3.BucketEncryption;
import software.amazon.awscdk.services.s3.CfnBucket;
import software.amazon.awscdk.services.s3.LifecycleRule;
import software.constructs.Construct;

/** The table and the bucket. Both outlive the stack. */
final class Storage extends Construct {
    /** As long as the table's point-in-time recovery reaches, so that the objects that a restored table points at can be undeleted. */
    private static final int RECOVERY_DAYS = 35;

    private final Table table;
    private final Bucket bucket;

    Storage(Construct scope) {
        super(scope, "Storage");
        table = Table.Builder.create(this, "Table")
                .partitionKey(text("shelf"))
                .sortKey(text("id"))
                .billingMode(BillingMode.PAY_PER_REQUEST)
                .pointInTimeRecoverySpecification(PointInTimeRecoverySpecification.builder()
                        .pointInTimeRecoveryEnabled(true)
                        .build())
                .removalPolicy(RemovalPolicy.RETAIN)
                .build();
        bucket = Bucket.Builder.create(this, "Bucket")
                .versioned(true)
                .blockPublicAccess(BlockPublicAccess.BLOCK_ALL)
                .encryption(BucketEncryption.S3_MANAGED)
                .enforceSsl(true)
                .removalPolicy(RemovalPolicy.RETAIN)
                .lifecycleRules(List.of(
                        oldVersions("transfer/", 1).expiration(Duration.days(1)).build(),
                        oldVersions("store/", RECOVERY_DAYS)
                                .expiredObjectDeleteMarker(true)
                                .build(),
                        oldVersions("history/", RECOVERY_DAYS).build(),
                        oldVersions("jobs/", 1).build(),
                        oldVersions("report/", 1).build()))
                .build();
        // Set directly, because CDK's own option deploys a second function to do it.
        ((CfnBucket) requireNonNull(bucket.getNode().getDefaultChild()))
                .addPropertyOverride("NotificationConfiguration.EventBridgeConfiguration.EventBridgeEnabled", true);
        IamStatements.except(
                bucket,
                "S1",
                "Access logs would need a second bucket. Changes are traceable through versioning, and a site's CloudTrail can log reads.");
    }

    Table table() {
        return table;
    }

    Bucket bucket() {
        return bucket;
    }

    /** The host for which URLs are signed, without the bucket's name. */
    String regionalHost() {
        return "s3." + Aws.REGION + "." + Aws.URL_SUFFIX;
    }

    String objects(String folder) {
        return bucket.arnForObjects(folder + "/*");
    }

    List<PolicyStatement> reading() {
        return List.of(
                IamStatements.allow("dynamodb:GetItem dynamodb:Query", table.getTableArn()),
                IamStatements.allow("s3:ListBucket", bucket.getBucketArn()),
                IamStatements.allow(
                        "s3:GetObject",
                        objects("config"),
                        objects("store"),
                        objects("history"),
                        objects("jobs"),
                        objects("report")));
    }

    List<PolicyStatement> writingTheStore() {
        return List.of(
                IamStatements.allow(
                        "dynamodb:PutItem dynamodb:DeleteItem dynamodb:ConditionCheckItem", table.getTableArn()),
                IamStatements.allow("s3:PutObject s3:DeleteObject", objects("store")));
    }

    /** The right to add records to some collections, and to no other. */
    PolicyStatement adding(String... collections) {
        PolicyStatement statement = IamStatements.allow("dynamodb:PutItem", table.getTableArn());
        statement.addCondition("ForAllValues:StringEquals", Map.of("dynamodb:LeadingKeys", List.of(collections)));
        return statement;
    }

    private static Attribute text(String name) {
        return Attribute.builder().name(name).type(AttributeType.STRING).build();
    }

    private static LifecycleRule.Builder oldVersions(String prefix, int days) {
        return LifecycleRule.builder().prefix(prefix).noncurrentVersionExpiration(Duration.days(days));
    }
}
