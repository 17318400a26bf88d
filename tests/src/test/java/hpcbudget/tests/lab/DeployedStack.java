package hpcbudget.tests.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.aws.client.Clients;
import hpcbudget.aws.stack.BucketConfiguration;
import hpcbudget.aws.stack.EventDispatcher;
import hpcbudget.aws.storage.DynamoDbTable;
import hpcbudget.aws.storage.S3Blobs;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.cluster.Pcs;
import hpcbudget.core.common.Problem;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.Store;
import hpcbudget.formats.api.FunctionEvent;
import hpcbudget.formats.api.FunctionReply;
import hpcbudget.formats.config.ConfigurationFiles;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.json.Json;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.ItemTable;
import hpcbudget.formats.store.JsonStore;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeDefinition;
import software.amazon.awssdk.services.dynamodb.model.KeySchemaElement;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.ResourceType;
import software.amazon.awssdk.services.ec2.model.Tag;
import software.amazon.awssdk.services.s3.S3Client;

/** A synthesized stack, freshly set up on the emulator and the stand-ins, with the Slurm lab as its head node. */
public final class DeployedStack implements AutoCloseable {
    /** Someone who may do anything in the AWS account. */
    public static final String ACCOUNT_OWNER = "AccountOwner";

    /** The access key that the test run has in its environment. It stands for the function's role. */
    private static final String FUNCTION_KEY = "test";

    private static final String PORTAL_KEY = "Portal";

    public final CostExplorerStandIn costs;
    public final PriceListStandIn prices = new PriceListStandIn();
    public final SesStandIn ses = new SesStandIn();
    public final RunCommandStandIn runCommand;
    public final Ec2StandIn instances;

    private final List<String> requestedCycles = new CopyOnWriteArrayList<>();
    private final SynthesizedStack stack;
    private final Gateway gateway = new Gateway();
    private final Clients emulator = Emulator.shared().clients();
    private final Ec2Client ec2 = emulator.ec2(emulator.region());
    private final Clients functionClients = new Clients(Optional.of(gateway.endpoint()));
    private final Deque<Runnable> teardown = new ArrayDeque<>();
    private final List<String> headNodes = new ArrayList<>();
    private final Path folder = Shell.newFolder();
    private final String table;
    private final String bucket;

    private volatile Duration clockAhead = Duration.ZERO;

    public DeployedStack(SynthesizedStack stack) {
        this.stack = stack;
        table = stack.physicalName("AWS::DynamoDB::Table");
        bucket = stack.physicalName("AWS::S3::Bucket");
        costs = new CostExplorerStandIn(stack.cluster());
        instances = new Ec2StandIn(stack.cluster(), this::now);
        costs.activate("BusinessUnit", "parallelcluster:cluster-name");
        prices.price("r5.large", "0.1410000000");
        String s3 = stack.environment().get("HPCBUDGET_S3_ENDPOINT").replace("https://", "https://" + bucket + ".");
        runCommand = new RunCommandStandIn(
                stack.documents(), script -> script.replace(s3, gateway.endpoint() + "/" + bucket), this::letTimePass);
        createResources();
        route();
        startHeadNode();
    }

    /** Pushes a configuration whose budget sheet is budgets.csv, as {@code config push} does. */
    public void configure(String yaml, String budgets) {
        new BucketConfiguration(emulator.s3(), bucket)
                .push(
                        ConfigurationFiles.check(
                                new InputFile("hpcbudget.yaml", yaml.getBytes(UTF_8)),
                                name -> new InputFile(name, budgets.getBytes(UTF_8))),
                        "the lab");
    }

    /** Sends a scheduled event to the function's code, in this process. */
    public CycleStatus run(String time) {
        return run(Instant.parse(time));
    }

    public CycleStatus run(Instant time) {
        return answer(new FunctionEvent("aws.events", time, null)).toStatus();
    }

    public FunctionReply answer(FunctionEvent event) {
        return answer(event, Duration.ofMinutes(15));
    }

    public FunctionReply answer(FunctionEvent event, Duration timeLeft) {
        InstantSource clock = this::now;
        return new EventDispatcher(
                        functionEnvironment(),
                        functionClients,
                        clock,
                        new PrintStream(OutputStream.nullOutputStream(), true, UTF_8))
                .answer(event, clock.instant().plus(timeLeft));
    }

    public List<Check> doctor() {
        return answer(FunctionEvent.fromCommandLine(FunctionEvent.Action.DOCTOR, Optional.empty()))
                .toChecks();
    }

    /** What the doctor's check of that name finds. */
    public List<Problem> doctor(String check) {
        return doctor().stream()
                .filter(each -> each.name().equals(check))
                .findFirst()
                .orElseThrow(() -> new AssertionError("doctor has no check " + check))
                .problems();
    }

    /** From now on, that service refuses every request so. */
    public void refuse(String service, String code, String message) {
        gateway.standIns.put(service, call -> {
            throw new JsonHttp.Refusal(code, message);
        });
    }

    /** From now on, EC2 answers again. */
    public void restoreEc2() {
        gateway.standIns.put("ec2", instances::answer);
    }

    /** They act with the function's role. */
    public Clients functionClients() {
        return functionClients;
    }

    public Instant now() {
        return Instant.now().plus(clockAhead);
    }

    public void letTimePass(Duration duration) {
        clockAhead = clockAhead.plus(duration);
    }

    public PackagedFunction packagedFunction() {
        return new PackagedFunction(stack, stack.properties("AWS::Lambda::Function"), functionEnvironment());
    }

    /** The portal's function under its own role, with a provider on loopback. The cycles that it asks for wait for {@link #runRequestedCycles}. */
    public PackagedFunction packagedPortal(String issuer) {
        JsonNode function = stack.properties("AWS::Lambda::Function", SynthesizedStack.PORTAL);
        gateway.policies.put(
                PORTAL_KEY,
                new IamPolicy(stack.properties("AWS::IAM::Policy", SynthesizedStack.PORTAL)
                        .get("PolicyDocument")));
        gateway.standIns.put(
                "ssm",
                call -> Optional.of(JsonHttp.json(
                        call.operation().equals("GetParameter")
                                ? Map.of("Parameter", Map.of("Value", "secret"))
                                : runCommand.answer(call))));
        Map<String, String> environment = new HashMap<>(SynthesizedStack.environment(function));
        environment.putAll(Map.of(
                "AWS_ENDPOINT_URL",
                gateway.endpoint().toString(),
                "AWS_ACCESS_KEY_ID",
                PORTAL_KEY,
                "HPCBUDGET_ISSUER",
                issuer));
        return new PackagedFunction(stack, function, environment);
    }

    public List<CycleStatus> runRequestedCycles() {
        return drain(requestedCycles).stream()
                .map(event -> answer(event(event)).toStatus())
                .toList();
    }

    /** Runs the packaged command line against this stack, as someone with the Administrator or the Reader policy. */
    public Shell.Result commandLine(String person, String arguments) {
        return Shell.run(
                folder,
                Map.of(
                        "AWS_ENDPOINT_URL",
                        gateway.endpoint().toString(),
                        "AWS_ACCESS_KEY_ID",
                        person,
                        "HPCBUDGET_JAVA_OPTIONS",
                        "-XX:TieredStopAtLevel=1"),
                "",
                List.of("bash", "-c", Shell.ROOT.resolve("hpcbudget") + " " + arguments + " --stack " + stack.name()));
    }

    /** What aims another program's AWS client at this stack's services. */
    public Map<String, String> endpoint() {
        return Map.of("AWS_ENDPOINT_URL", gateway.endpoint().toString(), "AWS_DEFAULT_REGION", SynthesizedStack.REGION);
    }

    /** Where the command line runs. */
    public Path folder() {
        return folder;
    }

    public Blobs bucket() {
        return new S3Blobs(emulator.s3(), bucket);
    }

    public String tableName() {
        return table;
    }

    public ItemTable table() {
        return new DynamoDbTable(emulator.dynamoDb(), table);
    }

    public Store store(InstantSource clock) {
        return new JsonStore(table(), bucket(), clock);
    }

    /** What the emulator's SES has accepted since the last look. */
    public List<Mail> newMail() {
        return drain(gateway.accepted);
    }

    /** The AWS actions since the last look. */
    public List<String> newActions() {
        return drain(gateway.actions);
    }

    /** What the policies have refused since the last look. Closing the stack fails on any that a test has not looked at. */
    public List<String> newDenials() {
        return drain(gateway.denied).stream().map(Call.Need::action).toList();
    }

    public void tamperWithUploads(UnaryOperator<byte[]> change) {
        gateway.uploads = change;
    }

    public void startHeadNode() {
        Map<String, String> tags =
                Map.of(ParallelCluster.CLUSTER_TAG, stack.cluster(), ParallelCluster.NODE_TYPE_TAG, "HeadNode");
        String id = ec2.runInstances(request -> request.imageId("ami-12345678")
                        .minCount(1)
                        .maxCount(1)
                        .tagSpecifications(
                                each -> each.resourceType(ResourceType.INSTANCE).tags(tags(tags))))
                .instances()
                .get(0)
                .instanceId();
        gateway.instanceTags.put(id, tags);
        headNodes.add(id);
    }

    public void terminateHeadNodes() {
        ec2.terminateInstances(request -> request.instanceIds(headNodes));
    }

    /** An instance of PCS's group of login nodes, which has run since then. */
    public Ec2StandIn.Launched startLoginNode(String id, Instant running) {
        gateway.instanceTags.put(
                id, Map.of(Pcs.CLUSTER_TAG, PcsLoginNode.CLUSTER_ID, Pcs.NODE_GROUP_TAG, PcsLoginNode.GROUP_ID));
        return instances.launchOnPcs(id, PcsLoginNode.CLUSTER_ID, PcsLoginNode.GROUP_ID, "m5.large", running);
    }

    /** An instance that is none of the stack's business. */
    public void knowInstance(String id, Map<String, String> tags) {
        gateway.instanceTags.put(id, tags);
    }

    public void tagQueue(String queue, String group) {
        String name = stack.cluster() + "-" + queue + "-nodes";
        ec2.createLaunchTemplate(request -> request.launchTemplateName(name)
                .launchTemplateData(data -> data.tagSpecifications(each -> each.resourceType(ResourceType.INSTANCE)
                        .tags(tags(Map.of(
                                ParallelCluster.CLUSTER_TAG,
                                stack.cluster(),
                                ParallelCluster.QUEUE_TAG,
                                queue,
                                "BusinessUnit",
                                group))))));
        teardown.push(() -> ec2.deleteLaunchTemplate(request -> request.launchTemplateName(name)));
    }

    @Override
    public void close() {
        gateway.close();
        terminateHeadNodes();
        teardown.forEach(Runnable::run);
        Shell.delete(folder);
        assertThat(newDenials())
                .as("actions that the synthesized policies do not allow")
                .isEmpty();
    }

    private Map<String, String> functionEnvironment() {
        Map<String, String> environment = new HashMap<>(stack.environment());
        environment.put("HPCBUDGET_S3_ENDPOINT", gateway.endpoint().toString());
        environment.put("AWS_ENDPOINT_URL", gateway.endpoint().toString());
        return environment;
    }

    private void createResources() {
        JsonNode declared = stack.properties("AWS::DynamoDB::Table");
        DynamoDbClient dynamoDb = emulator.dynamoDb();
        dynamoDb.createTable(request -> request.tableName(table)
                .billingMode(declared.get("BillingMode").asText())
                .keySchema(JsonHttp.each(declared.get("KeySchema"))
                        .map(key -> KeySchemaElement.builder()
                                .attributeName(key.get("AttributeName").asText())
                                .keyType(key.get("KeyType").asText())
                                .build())
                        .toList())
                .attributeDefinitions(JsonHttp.each(declared.get("AttributeDefinitions"))
                        .map(key -> AttributeDefinition.builder()
                                .attributeName(key.get("AttributeName").asText())
                                .attributeType(key.get("AttributeType").asText())
                                .build())
                        .toList()));
        teardown.push(() -> dynamoDb.deleteTable(request -> request.tableName(table)));
        S3Client s3 = emulator.s3();
        s3.createBucket(request -> request.bucket(bucket));
        s3.putBucketVersioning(request -> request.bucket(bucket)
                .versioningConfiguration(versioning -> versioning.status(stack.properties("AWS::S3::Bucket")
                        .at("/VersioningConfiguration/Status")
                        .asText())));
        teardown.push(() -> {
            var pages = s3.listObjectVersionsPaginator(request -> request.bucket(bucket));
            Stream.concat(
                            pages.versions().stream().map(each -> List.of(each.key(), each.versionId())),
                            pages.deleteMarkers().stream().map(each -> List.of(each.key(), each.versionId())))
                    .toList()
                    .forEach(version -> s3.deleteObject(request ->
                            request.bucket(bucket).key(version.get(0)).versionId(version.get(1))));
            s3.deleteBucket(request -> request.bucket(bucket));
        });
        if (!SesStandIn.WITHOUT_SES.contains(stack.mailRegion())) {
            emulator.ses(Region.of(stack.mailRegion()))
                    .verifyEmailIdentity(request -> request.emailAddress(SynthesizedStack.SENDER));
        }
    }

    private void route() {
        gateway.policies.put(
                FUNCTION_KEY, new IamPolicy(stack.properties("AWS::IAM::Policy").get("PolicyDocument")));
        for (String person : List.of("Administrator", "Reader")) {
            gateway.policies.put(
                    person,
                    new IamPolicy(
                            stack.properties("AWS::IAM::ManagedPolicy", person).get("PolicyDocument")));
        }
        gateway.standIns.put("ce", call -> Optional.of(JsonHttp.json(costs.answer(call))));
        gateway.standIns.put("pricing", call -> Optional.of(JsonHttp.json(prices.answer(call))));
        gateway.standIns.put("ssm", call -> Optional.of(JsonHttp.json(runCommand.answer(call))));
        gateway.standIns.put("ses", ses::answer);
        gateway.standIns.put("ec2", instances::answer);
        gateway.standIns.put("lambda", this::invoke);
        gateway.standIns.put(
                "cloudformation",
                call -> Optional.of(stack.outputs().entrySet().stream()
                        .map(output -> "<member><OutputKey>" + output.getKey() + "</OutputKey><OutputValue>"
                                + output.getValue() + "</OutputValue></member>")
                        .collect(joining(
                                "",
                                "<DescribeStacksResponse><DescribeStacksResult><Stacks><member><Outputs>",
                                "</Outputs></member></Stacks></DescribeStacksResult></DescribeStacksResponse>"))));
    }

    private Optional<String> invoke(Call call) {
        if (!call.awaited()) {
            requestedCycles.add(call.body());
            return Optional.of("");
        }
        return Optional.of(new String(Json.bytes(answer(event(call.body()))), UTF_8));
    }

    public static FunctionEvent event(String json) {
        try {
            return Json.readPart(json.getBytes(UTF_8), FunctionEvent.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String eventFile(String name) {
        return Shell.read(Shell.ROOT.resolve("events").resolve(name));
    }

    private static List<Tag> tags(Map<String, String> tags) {
        return tags.entrySet().stream()
                .map(tag ->
                        Tag.builder().key(tag.getKey()).value(tag.getValue()).build())
                .toList();
    }

    private static <T> List<T> drain(List<T> list) {
        List<T> copy = List.copyOf(list);
        list.clear();
        return copy;
    }
}
