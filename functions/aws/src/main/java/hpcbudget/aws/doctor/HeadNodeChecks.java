package hpcbudget.aws.doctor;

import hpcbudget.aws.client.AwsErrors;
import hpcbudget.aws.headnode.HeadNodeFinder;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.common.Problem;
import java.util.List;
import software.amazon.awssdk.services.ssm.SsmClient;
import software.amazon.awssdk.services.ssm.model.InstanceInformation;
import software.amazon.awssdk.services.ssm.model.PingStatus;

/** Whether SSM can reach the head node. ParallelCluster does not arrange that by default. */
public final class HeadNodeChecks {
    private static final String RESTART =
            "sudo systemctl restart amazon-ssm-agent || sudo snap restart amazon-ssm-agent";
    private static final String POLICY = """
            HeadNode:
              Iam:
                AdditionalIamPolicies:
                  - Policy: arn:aws:iam::aws:policy/AmazonSSMManagedInstanceCore
            """;

    private HeadNodeChecks() {}

    public static Check isInSsm(HeadNodeFinder finder, SsmClient ssm) {
        return Check.of("The head node is in SSM", () -> {
            String instance = finder.instanceId();
            List<InstanceInformation> known = AwsErrors.to(
                            "SSM",
                            () -> ssm.describeInstanceInformation(request -> request.filters(
                                    filter -> filter.key("InstanceIds").values(instance))))
                    .instanceInformationList();
            if (known.isEmpty()) {
                return neverSeen(instance);
            }
            return known.get(0).pingStatus() == PingStatus.ONLINE
                    ? List.of()
                    : List.of(Problem.failure(
                                    "ssm/lost",
                                    "SSM has lost the head node",
                                    "Instance " + instance
                                            + " was online in SSM, and no longer is. Restart its agent, on the head node. If that does not help, check that it still has a route to SSM, and the policy AmazonSSMManagedInstanceCore.")
                            .withFix(RESTART));
        });
    }

    /** From outside, a node that lacks the policy looks like one whose agent has not woken since it got it. */
    private static List<Problem> neverSeen(String instance) {
        return List.of(
                Problem.failure(
                                "ssm/offline",
                                "SSM cannot reach the head node",
                                "Instance " + instance
                                        + " is not online in SSM. Unless it has this policy, add it with pcluster update-cluster. It also needs a route to SSM and S3.")
                        .withFix(POLICY),
                Problem.warning(
                                "ssm/asleep",
                                "Its SSM agent may be asleep",
                                "An agent that started without the policy takes up to an hour to notice it. Wait, or restart the agent, on the head node.")
                        .withFix(RESTART));
    }
}
