package hpcbudget.aws.doctor;

import hpcbudget.aws.headnode.HeadNodeFinder;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.common.Problem;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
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

    private static final String ROLE_POLICY =
            "aws iam attach-role-policy --role-name ROLE --policy-arn arn:aws:iam::aws:policy/AmazonSSMManagedInstanceCore";

    private HeadNodeChecks() {}

    /** The cluster is its name in the configuration, which a lone one may lack. */
    public static Check isInSsm(HeadNodeFinder finder, String cluster) {
        String node = finder.role() + (cluster.isEmpty() ? "" : " of " + cluster);
        return Check.of("The " + node + " is in SSM", () -> {
            String instance = finder.instanceId();
            Optional<PingStatus> status = finder.pingStatus(instance);
            if (status.isEmpty()) {
                return neverSeen(finder, node, instance);
            }
            return status.get() == PingStatus.ONLINE
                    ? List.of()
                    : List.of(Problem.failure(
                                    "ssm/lost",
                                    "SSM has lost the " + node,
                                    "Instance " + instance
                                            + " was online in SSM, and no longer is. Restart its agent, on the "
                                            + finder.role()
                                            + ". If that does not help, check that it still has a route to SSM, and the policy AmazonSSMManagedInstanceCore.")
                            .withFix(RESTART));
        });
    }

    /** From outside, a node that lacks the policy looks like one whose agent has not woken since it got it. */
    private static List<Problem> neverSeen(HeadNodeFinder finder, String node, String instance) {
        Function<String, Problem> offline = remedy -> Problem.failure(
                "ssm/offline",
                "SSM cannot reach the " + node,
                "Instance " + instance + " is not online in SSM. " + remedy + " It also needs a route to SSM and S3.");
        Problem asleep = Problem.warning(
                        "ssm/asleep",
                        "Its SSM agent may be asleep",
                        "An agent that started without the policy takes up to an hour to notice it. Wait, or restart the agent, on the "
                                + finder.role() + ".")
                .withFix(RESTART);
        return switch (finder.kind()) {
            case PARALLELCLUSTER ->
                List.of(
                        offline.apply("Unless it has this policy, add it with pcluster update-cluster.")
                                .withFix(POLICY),
                        asleep);
            case PCS ->
                List.of(
                        offline.apply(
                                        "Its image must have the SSM agent, and the role of its instance profile this policy.")
                                .withFix(ROLE_POLICY),
                        asleep);
            case SLURM ->
                List.of(
                        offline.apply(
                                "Register the machine with a hybrid activation in this account and region, and deploy the stack with the id that it gets."));
        };
    }
}
