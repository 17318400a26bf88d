package hpcbudget.cdk;

import io.github.cdklabs.cdknag.NagPackSuppression;
import io.github.cdklabs.cdknag.NagSuppressions;
import java.util.List;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.constructs.Construct;

/** Policy statements written out action by action, and reasoned exceptions to cdk-nag. */
final class IamStatements {
    private IamStatements() {}

    static PolicyStatement allow(String actions, String... resources) {
        return PolicyStatement.Builder.create()
                .actions(List.of(actions.split(" ", -1)))
                .resources(List.of(resources))
                .build();
    }

    static void except(Construct construct, String rule, String reason) {
        NagSuppressions.addResourceSuppressions(
                construct,
                List.of(NagPackSuppression.builder()
                        .id("AwsSolutions-" + rule)
                        .reason(reason)
                        .build()),
                true);
    }
}
