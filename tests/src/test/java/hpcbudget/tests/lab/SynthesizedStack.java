package hpcbudget.tests.lab;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The template that the packaged CDK app makes, with its references filled in as CloudFormation would. */
public final class SynthesizedStack {
    public static final String REGION = "eu-west-1";
    public static final String SENDER = "hpc@example.org";
    public static final String HYBRID_NODE = "mi-0123456789abcdef0";
    public static final String PORTAL_URL = "https://budget.example.org";

    /** What the logical ids of the portal's resources begin with. They are found only by it. */
    static final String PORTAL = "Web";

    static final String ACCOUNT = "123456789012";

    private static final String ANY_CLUSTER = "anycluster";
    private static final String ANY_REGION = "xx-any-1";
    private static final String ANY_SLURM = "/any/slurm";

    private final String cluster;
    private final String mailRegion;
    private final JsonNode template;
    private final Path functionCode;

    public SynthesizedStack(String cluster, Path slurm) {
        this(cluster, REGION, ANY_CLUSTER, Map.of(), Map.of(ANY_SLURM, slurm));
    }

    private SynthesizedStack(
            String cluster, String mailRegion, String variant, Map<String, Object> context, Map<String, Path> folders) {
        this.cluster = cluster;
        this.mailRegion = mailRegion;
        // CDK takes half a minute of a core, so tests share a template, and each puts its own names in.
        Path out = OncePerBuild.folder(variant, empty -> synthesize(empty, context));
        String text = Shell.read(out.resolve("hpcbudget-" + ANY_CLUSTER + ".template.json"))
                .replace(ANY_CLUSTER, cluster)
                .replace(ANY_REGION, mailRegion);
        for (Map.Entry<String, Path> folder : folders.entrySet()) {
            text = text.replace(folder.getKey(), folder.getValue().toString());
        }
        template = JsonHttp.parse(text);
        functionCode = out.resolve(resource("AWS::Lambda::Function", "")
                .getValue()
                .at("/Metadata/aws:asset:path")
                .asText());
    }

    /** For the tests that never reach a head node. */
    public static SynthesizedStack withoutSlurm() {
        return mailingFrom(REGION);
    }

    public static SynthesizedStack mailingFrom(String region) {
        return new SynthesizedStack("plain", region, ANY_CLUSTER, Map.of(), Map.of(ANY_SLURM, Path.of("/nonexistent")));
    }

    /** The stack of that ParallelCluster, deployed again with the PCS cluster {@code hpc} and the hybrid node of {@code campus}. */
    public static SynthesizedStack withEveryKind(String cluster, Path slurm, PcsLoginNode pcs, Path campus) {
        return new SynthesizedStack(
                cluster,
                REGION,
                "every-kind",
                Map.of(
                        "clusters",
                        "hpc:" + PcsLoginNode.CLUSTER_ID + ":" + PcsLoginNode.GROUP_ID + ",campus:" + HYBRID_NODE,
                        "slurm.hpc",
                        "/any/pcs",
                        "state.hpc",
                        "/any/shared",
                        "slurm.campus",
                        "/any/campus"),
                Map.of(
                        ANY_SLURM,
                        slurm,
                        "/any/pcs",
                        pcs.slurm(),
                        "/any/shared",
                        pcs.sharedFolder(),
                        "/any/campus",
                        campus));
    }

    /** With the portal at {@link #PORTAL_URL}, which signs in at a provider of the site's own. */
    public static SynthesizedStack withPortal() {
        return new SynthesizedStack(
                "portal",
                REGION,
                "portal",
                Map.of(
                        "portal",
                        true,
                        "portalUrl",
                        PORTAL_URL,
                        "portalIssuer",
                        "https://login.example.org",
                        "portalClientId",
                        "hpcbudget",
                        "portalSecretParameter",
                        "/hpcbudget/portal-secret"),
                Map.of(ANY_SLURM, Path.of("/nonexistent")));
    }

    private static void synthesize(Path out, Map<String, Object> more) {
        Map<String, Object> context = new HashMap<>(Map.of(
                "cluster",
                ANY_CLUSTER,
                "sender",
                SENDER,
                "mailRegion",
                ANY_REGION,
                "slurm",
                ANY_SLURM,
                "resumeEvents",
                ANY_SLURM + "/log/slurm_resume.events",
                "resize",
                true,
                "meter",
                true,
                "aws:cdk:enable-asset-metadata",
                true,
                "aws:cdk:disable-asset-staging",
                true));
        context.putAll(more);
        Shell.run(
                        Shell.ROOT.resolve("infra-cdk"),
                        // Validation would take four fifths of the time, and HpcBudgetStackTest does it.
                        Map.of(
                                "CDK_VALIDATION",
                                "false",
                                "CDK_OUTDIR",
                                out.toString(),
                                "CDK_CONTEXT_JSON",
                                JsonHttp.json(context)),
                        "",
                        List.of(Shell.java(), "-XX:TieredStopAtLevel=1", "-jar", "target/hpcbudget-cdk.jar"))
                .output();
    }

    public String name() {
        return "hpcbudget-" + cluster;
    }

    public String cluster() {
        return cluster;
    }

    String mailRegion() {
        return mailRegion;
    }

    Path functionCode() {
        return functionCode;
    }

    public SortedMap<String, String> typesByLogicalId() {
        SortedMap<String, String> types = new TreeMap<>();
        template.get("Resources")
                .properties()
                .forEach(resource -> types.put(
                        resource.getKey(), resource.getValue().get("Type").asText()));
        return types;
    }

    public JsonNode properties(String type) {
        return properties(type, "");
    }

    public JsonNode properties(String type, String inLogicalId) {
        return resolve(resource(type, inLogicalId).getValue().get("Properties"));
    }

    String physicalName(String type) {
        return reference(resource(type, "").getKey());
    }

    Map<String, String> outputs() {
        return template.get("Outputs")
                .propertyStream()
                .collect(toMap(
                        Map.Entry::getKey,
                        output -> resolve(output.getValue().get("Value")).asText()));
    }

    public Map<String, String> environment() {
        return environment(properties("AWS::Lambda::Function"));
    }

    static Map<String, String> environment(JsonNode function) {
        return function.at("/Environment/Variables")
                .propertyStream()
                .collect(
                        toMap(Map.Entry::getKey, variable -> variable.getValue().asText()));
    }

    /** The step of the first cluster's document. */
    public String script() {
        return script(documents().get(environment().get("HPCBUDGET_DOCUMENT").split(",", -1)[0]));
    }

    static String script(JsonNode document) {
        return String.join("\n", JsonHttp.texts(document.at("/Content/mainSteps/0/inputs/runCommand"))) + "\n";
    }

    /** By the names that they are given. */
    Map<String, JsonNode> documents() {
        return template.get("Resources")
                .propertyStream()
                .filter(each -> each.getValue().get("Type").asText().equals("AWS::SSM::Document"))
                .collect(toMap(
                        each -> reference(each.getKey()),
                        each -> resolve(each.getValue().get("Properties"))));
    }

    private Map.Entry<String, JsonNode> resource(String type, String inLogicalId) {
        var found = template.get("Resources")
                .propertyStream()
                .filter(each -> each.getValue().get("Type").asText().equals(type)
                        && each.getKey().contains(inLogicalId)
                        && each.getKey().startsWith(PORTAL) == inLogicalId.equals(PORTAL))
                .toList();
        assertThat(found).as(type).hasSize(1);
        return found.get(0);
    }

    private JsonNode resolve(JsonNode node) {
        if (node.has("Ref")) {
            return TextNode.valueOf(reference(node.get("Ref").asText()));
        }
        if (node.has("Fn::GetAtt")) {
            return TextNode.valueOf(arn(node.at("/Fn::GetAtt/0").asText()));
        }
        if (node.has("Fn::Join")) {
            return TextNode.valueOf(
                    String.join(node.at("/Fn::Join/0").asText(), JsonHttp.texts(resolve(node.at("/Fn::Join/1")))));
        }
        if (node.isArray()) {
            return JsonHttp.MAPPER
                    .createArrayNode()
                    .addAll(node.valueStream().map(this::resolve).toList());
        }
        if (!node.isObject()) {
            return node;
        }
        ObjectNode resolved = JsonHttp.MAPPER.createObjectNode();
        node.forEachEntry((key, value) -> resolved.set(key, resolve(value)));
        return resolved;
    }

    private String reference(String id) {
        return switch (id) {
            case "AWS::Region" -> REGION;
            case "AWS::AccountId" -> ACCOUNT;
            case "AWS::Partition" -> "aws";
            case "AWS::URLSuffix" -> "localhost";
            case "AWS::StackId" -> name();
            default -> (cluster + "-" + id).toLowerCase(Locale.ROOT);
        };
    }

    private String arn(String id) {
        return switch (template.get("Resources").get(id).get("Type").asText()) {
            case "AWS::S3::Bucket" -> "arn:aws:s3:::" + reference(id);
            case "AWS::DynamoDB::Table" -> arn("dynamodb", "table/" + reference(id));
            case "AWS::Lambda::Function" -> arn("lambda", "function:" + reference(id));
            default -> arn("other", reference(id));
        };
    }

    static String arn(String service, String resource) {
        return "arn:aws:" + service + ":" + REGION + ":" + ACCOUNT + ":" + resource;
    }
}
