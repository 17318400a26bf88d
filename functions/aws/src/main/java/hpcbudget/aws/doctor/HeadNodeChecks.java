package hpcbudget.aws.doctor;

import hpcbudget.aws.client.AwsErrors;
import hpcbudget.aws.headnode.HeadNodeFinder;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.common.Problem;
import java.util.List;
import software.amazon.awssdk.services.ssm.SsmClient;
import software.amazon.awssdk.services.ssm.model.PingStatus;

/** Whether SSM can reach the head node. ParallelCluster does not arrange that by default. */
public final class HeadNodeChecks {
    private static final String FIX = """
            HeadNode:
              Iam:
                AdditionalIamPolicies:
                  - Policy: arn:aws:iam::aws:policy/AmazonSSMManagedInstanceCore
            """;

    private HeadNodeChecks() {}

    public static Check isInSsm(HeadNodeFinder finder, SsmClient ssm) {
        return Check.of("The head node is in SSM", () -> {
            String instance = finder.instanceId();
            boolean online = AwsErrors.to(
                            "SSM",
                            () -> ssm.describeInstanceInformation(request -> request.filters(
                                    filter -> filter.key("InstanceIds").values(instance))))
                    .instanceInformationList()
                    .stream()
                    .anyMatch(information -> information.pingStatus() == PingStatus.ONLINE);
            return online
                    ? List.of()
                    : List.of(Problem.failure(
                                    "ssm/offline",
                                    "SSM cannot reach the head node",
                                    "Instance " + instance
                                            + " is not online in SSM. Give it this policy with pcluster update-cluster, and a route to SSM and S3.")
                            .withFix(FIX));
        });
    }
}
