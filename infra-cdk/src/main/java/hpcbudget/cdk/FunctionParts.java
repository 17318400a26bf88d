package hpcbudget.cdk;

import software.amazon.awscdk.RemovalPolicy;
import software.amazon.awscdk.services.iam.Role;
import software.amazon.awscdk.services.iam.ServicePrincipal;
import software.amazon.awscdk.services.logs.LogGroup;
import software.amazon.awscdk.services.logs.RetentionDays;
import software.constructs.Construct;

/** What the cycle's function and the portal's each have of their own. */
final class FunctionParts {
    private FunctionParts() {}

    /** It outlives the stack. */
    static LogGroup log(Construct scope) {
        return LogGroup.Builder.create(scope, "Log")
                .retention(RetentionDays.THIRTEEN_MONTHS)
                .removalPolicy(RemovalPolicy.RETAIN)
                .build();
    }

    /** With no rights yet. */
    static Role role(Construct scope) {
        return Role.Builder.create(scope, "Role")
                .assumedBy(new ServicePrincipal("lambda.amazonaws.com"))
                .build();
    }
}
