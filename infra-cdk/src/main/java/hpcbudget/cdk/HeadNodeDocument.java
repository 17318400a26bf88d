package hpcbudget.cdk;

import hpcbudget.core.cluster.ClusterAddress;
import hpcbudget.core.cluster.ClusterKind;
import hpcbudget.slurm.Scripts;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import software.amazon.awscdk.ArnComponents;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.services.iam.PolicyStatement;
import software.amazon.awscdk.services.ssm.CfnDocument;
import software.constructs.Construct;

/** The one thing that the function can run as root on a cluster. SSM pastes parameters into the script, so none of them admits a quotation mark. */
final class HeadNodeDocument extends Construct {
    private static final String SIGNED_KEY = "^[0-9a-f-]{36}\\?[A-Za-z0-9%._~=&-]+$";

    private final CfnDocument document;
    private final ClusterAddress address;

    HeadNodeDocument(Construct scope, String id, ServedCluster cluster, Storage storage) {
        super(scope, id);
        address = cluster.address();
        String transferUrl =
                "https://" + storage.bucket().getBucketName() + "." + storage.regionalHost() + "/transfer/";
        Map<String, Object> step = sorted(Map.of(
                "action",
                "aws:runShellScript",
                "name",
                "hpcbudget",
                "inputs",
                sorted(Map.of(
                        "timeoutSeconds",
                        String.valueOf(Scripts.RUN_COMMAND_TIMEOUT.toSeconds()),
                        "runCommand",
                        Scripts.runCommand(cluster.paths(), transferUrl).lines().toList()))));
        Map<String, Object> parameters = sorted(Map.of(
                "verb", parameter("What to do.", "^(observe|apply)$"),
                "request", parameter("The request's key and signature.", SIGNED_KEY),
                "sha256", parameter("The request's checksum.", "^[0-9a-f]{64}$"),
                "answer", parameter("The answer's key and signature.", SIGNED_KEY)));
        document = CfnDocument.Builder.create(this, "Document")
                .documentType("Command")
                .documentFormat("JSON")
                .targetType(address.kind() == ClusterKind.SLURM ? "/" : "/AWS::EC2::Instance")
                .updateMethod("NewVersion")
                .content(sorted(Map.of(
                        "schemaVersion",
                        "2.2",
                        "description",
                        "Reads Slurm's state for hpcbudget, or applies its limits.",
                        "parameters",
                        parameters,
                        "mainSteps",
                        List.of(step))))
                .build();
    }

    String name() {
        return document.getRef();
    }

    /** The condition on tags belongs on the instance alone: the document has no such tags. */
    List<PolicyStatement> sending() {
        return List.of(
                sendingTo("ssm", "document", name()),
                address.kind() == ClusterKind.SLURM
                        ? sendingTo("ssm", "managed-instance", address.id())
                        : sendingToTagged());
    }

    private PolicyStatement sendingToTagged() {
        Map<String, Object> tags = new TreeMap<>();
        address.commandTags().forEach((key, value) -> tags.put("ssm:resourceTag/" + key, value));
        PolicyStatement statement = sendingTo("ec2", "instance", "*");
        statement.addCondition("StringEquals", tags);
        return statement;
    }

    private PolicyStatement sendingTo(String service, String resource, String name) {
        return IamStatements.allow(
                "ssm:SendCommand",
                Stack.of(this)
                        .formatArn(ArnComponents.builder()
                                .service(service)
                                .resource(resource)
                                .resourceName(name)
                                .build()));
    }

    private static Map<String, Object> parameter(String description, String pattern) {
        return sorted(Map.of("type", "String", "description", description, "allowedPattern", pattern));
    }

    /** The order of {@link Map#of} changes from run to run, and the template should not. */
    private static Map<String, Object> sorted(Map<String, Object> map) {
        return new TreeMap<>(map);
    }
}
