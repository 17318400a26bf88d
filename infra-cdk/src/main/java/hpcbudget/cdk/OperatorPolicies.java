package hpcbudget.cdk;

import java.util.ArrayList;
import java.util.List;
import software.amazon.awscdk.Aws;
import software.amazon.awscdk.services.iam.ManagedPolicy;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.constructs.Construct;

/** Policies to attach to people. Neither can send a command to the head node. */
final class OperatorPolicies extends Construct {
    private final ManagedPolicy reader;
    private final ManagedPolicy administrator;

    OperatorPolicies(Construct scope, Storage storage, CycleFunction cycle) {
        super(scope, "People");
        List<PolicyStatement> reading = new ArrayList<>(storage.reading());
        reading.add(IamStatements.allow("cloudformation:DescribeStacks", Aws.STACK_ID));
        reader = policy("Reader", "Reads hpcbudget's status, history and exports.", reading);

        List<PolicyStatement> administering = new ArrayList<>(reading);
        administering.addAll(storage.writingTheStore());
        administering.add(IamStatements.allow("dynamodb:Scan", storage.table().getTableArn()));
        administering.add(IamStatements.allow("s3:PutObject s3:GetObjectVersion", storage.objects("config")));
        administering.add(
                IamStatements.allow("lambda:InvokeFunction", cycle.function().getFunctionArn()));
        administering.add(
                IamStatements.allow("logs:FilterLogEvents", cycle.log().getLogGroupArn()));
        administrator = policy("Administrator", "Configures and runs hpcbudget.", administering);
    }

    ManagedPolicy reader() {
        return reader;
    }

    ManagedPolicy administrator() {
        return administrator;
    }

    private ManagedPolicy policy(String id, String description, List<PolicyStatement> statements) {
        ManagedPolicy policy = ManagedPolicy.Builder.create(this, id)
                .description(description)
                .statements(statements)
                .build();
        IamStatements.except(policy, "IAM5", "The wildcards are the objects in named folders of the stack's bucket.");
        return policy;
    }
}
