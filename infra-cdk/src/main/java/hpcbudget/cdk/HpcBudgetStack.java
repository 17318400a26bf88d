package hpcbudget.cdk;

import java.util.List;
import software.amazon.awscdk.CfnOutput;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.StackProps;
import software.constructs.Construct;

/** One stack serves the clusters that share a budget. Construct ids are part of the stored format: renaming one would replace its resource. */
final class HpcBudgetStack extends Stack {
    HpcBudgetStack(Construct scope, StackOptions options) {
        super(
                scope,
                options.stackName(),
                StackProps.builder().description(options.description()).build());
        Storage storage = new Storage(this);
        List<HeadNodeDocument> documents = options.clusters().stream()
                .map(cluster -> new HeadNodeDocument(
                        this,
                        cluster.equals(options.clusters().get(0))
                                ? "HeadNode"
                                : "HeadNode-" + cluster.address().name(),
                        cluster,
                        storage))
                .toList();
        CycleFunction cycle = new CycleFunction(this, options, storage, documents);
        new Triggers(this, options, storage, cycle);
        new Alarms(this, options, cycle);
        new DashboardConstruct(this, options);
        OperatorPolicies people = new OperatorPolicies(this, storage, cycle);

        // The command line finds the stack's resources by these.
        output("Table", storage.table().getTableName());
        output("Bucket", storage.bucket().getBucketName());
        output("Function", cycle.function().getFunctionName());
        output("AdministratorPolicy", people.administrator().getManagedPolicyArn());
        output("ReaderPolicy", people.reader().getManagedPolicyArn());
        options.portal()
                .ifPresent(
                        portal -> output("Portal", new PortalConstruct(this, options, portal, storage, cycle).url()));
    }

    private void output(String key, String value) {
        CfnOutput.Builder.create(this, key).value(value).build();
    }
}
