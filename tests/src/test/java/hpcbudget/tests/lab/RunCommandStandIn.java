package hpcbudget.tests.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Run Command and its agent: checks parameters against the synthesized document, pastes them in, and runs the script on this machine. */
public final class RunCommandStandIn {
    /** An agent that was denied before it got its policy sleeps, and SSM does not know of it until it wakes. */
    public enum Agent {
        ONLINE,
        ASLEEP,
        STOPPED
    }

    private static final int MAX_OUTPUT_BYTES = 24_000;
    private static final int MAX_ERROR_BYTES = 8_000;
    private static final int MAX_DOCUMENT_BYTES = 65_536;
    private static final Shell.Result UNDELIVERED = new Shell.Result(-1, "", "");

    private final Map<String, JsonNode> documents;
    private final UnaryOperator<String> toLoopback;
    private final Map<String, Agent> ownAgents = new ConcurrentHashMap<>();
    private final Set<String> reached = ConcurrentHashMap.newKeySet();
    private final Map<String, CompletableFuture<Shell.Result>> commands = new ConcurrentHashMap<>();
    private final Set<String> polled = ConcurrentHashMap.newKeySet();
    private final List<String> applies = new CopyOnWriteArrayList<>();
    private volatile Agent agent = Agent.ONLINE;
    private final AtomicInteger slowPolls = new AtomicInteger();
    private volatile String slowCommand = "";
    private final Consumer<Duration> timePasses;
    private final AtomicBoolean delaying = new AtomicBoolean();

    RunCommandStandIn(
            Map<String, JsonNode> documents, UnaryOperator<String> toLoopback, Consumer<Duration> timePasses) {
        this.timePasses = timePasses;
        this.documents = documents;
        this.toLoopback = toLoopback;
    }

    public void agent(Agent state) {
        agent = state;
    }

    public void agent(String instance, Agent state) {
        ownAgents.put(instance, state);
    }

    /** The instances that have been sent a command. */
    public Set<String> reached() {
        return reached;
    }

    /** The next apply stays in progress for this long by the function's clock, of which each poll takes a minute. */
    public void slowTheNextApply(int minutes) {
        slowPolls.set(minutes);
        slowCommand = "";
    }

    /** The next apply is reported as timed out and not run, which leaves it to the test to deliver. */
    public void delayTheNextApply() {
        delaying.set(true);
    }

    public void awaitEveryCommand() {
        commands.values().forEach(CompletableFuture::join);
    }

    /** The scripts of the apply commands so far, as the agent got them. */
    public List<String> applies() {
        return applies;
    }

    /** The agent has a bare environment, and starts a file through sh. */
    public static Shell.Result execute(String text) {
        Path folder = Shell.newFolder();
        assertThat(Shell.write(folder.resolve("_script.sh"), text).toFile().setExecutable(true))
                .isTrue();
        Shell.Result result =
                Shell.run(folder, Map.of(), "", List.of("env", "-i", "PATH=/usr/bin:/bin", "sh", "-c", "./_script.sh"));
        Shell.delete(folder);
        return result;
    }

    Object answer(Call call) {
        JsonNode request = call.json();
        return switch (call.operation()) {
            case "SendCommand" ->
                send(
                        documents.get(request.get("DocumentName").asText()),
                        request.at("/InstanceIds/0").asText(),
                        request.get("Parameters"));
            case "GetCommandInvocation" -> invocation(request.get("CommandId").asText());
            case "DescribeInstanceInformation" ->
                information(
                        ownAgents.getOrDefault(request.at("/Filters/0/Values/0").asText(), agent));
            default -> throw new JsonHttp.Refusal("UnknownOperationException", call.operation());
        };
    }

    private static Object information(Agent agent) {
        return Map.of(
                "InstanceInformationList",
                agent == Agent.ASLEEP
                        ? List.of()
                        : List.of(Map.of("PingStatus", agent == Agent.ONLINE ? "Online" : "ConnectionLost")));
    }

    private Object send(JsonNode document, String instance, JsonNode given) {
        if (ownAgents.getOrDefault(instance, agent) != Agent.ONLINE) {
            throw new JsonHttp.Refusal("InvalidInstanceId", "Instances not in a valid state");
        }
        if (instance.startsWith("mi-") && !document.get("TargetType").asText().equals("/")) {
            throw new JsonHttp.Refusal("InvalidDocument", "The document is for EC2 instances");
        }
        reached.add(instance);
        JsonNode parameters = document.at("/Content/parameters");
        String text = toLoopback.apply(SynthesizedStack.script(document));
        for (Map.Entry<String, JsonNode> parameter : parameters.properties()) {
            String value = given.path(parameter.getKey()).path(0).asText();
            if (!Pattern.compile(parameter.getValue().get("allowedPattern").asText())
                    .matcher(value)
                    .find()) {
                throw new JsonHttp.Refusal("InvalidParameters", parameter.getKey());
            }
            text = text.replace("{{" + parameter.getKey() + "}}", value);
        }
        if (given.size() != parameters.size() || text.contains("{{")) {
            throw new JsonHttp.Refusal("InvalidParameters", "The document and its parameters do not match");
        }
        if (JsonHttp.json(text.lines().toList()).length()
                        + parameters.toString().length()
                > MAX_DOCUMENT_BYTES) {
            throw new JsonHttp.Refusal("MaxDocumentSizeExceeded", "Over 64 KB");
        }
        String complete = text;
        boolean applying = given.at("/verb/0").asText().equals("apply");
        String id = UUID.randomUUID().toString();
        commands.put(
                id,
                applying && delaying.getAndSet(false)
                        ? CompletableFuture.completedFuture(UNDELIVERED)
                        : CompletableFuture.supplyAsync(() -> execute(complete), task -> new Thread(task).start()));
        if (applying) {
            applies.add(complete);
            slowCommand = slowCommand.isEmpty() ? id : slowCommand;
        }
        return Map.of("Command", Map.of("CommandId", id, "Status", "Pending"));
    }

    private Object invocation(String id) {
        if (polled.add(id)) {
            throw new JsonHttp.Refusal("InvocationDoesNotExist", "Not yet");
        }
        Shell.Result result = commands.get(id).getNow(null);
        boolean slow = id.equals(slowCommand) && slowPolls.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
        if (slow) {
            timePasses.accept(Duration.ofMinutes(1));
        }
        if (result == null || slow) {
            return Map.of("Status", "InProgress", "StatusDetails", "InProgress", "ResponseCode", -1);
        }
        String status = result.status() == 0 ? "Success" : result.equals(UNDELIVERED) ? "TimedOut" : "Failed";
        return Map.of(
                "Status",
                status,
                "StatusDetails",
                status,
                "ResponseCode",
                result.status(),
                "StandardOutputContent",
                cut(result.out(), MAX_OUTPUT_BYTES),
                "StandardErrorContent",
                cut(result.err(), MAX_ERROR_BYTES));
    }

    private static String cut(String text, int limit) {
        String marker = "--output truncated--";
        byte[] bytes = text.getBytes(UTF_8);
        return bytes.length <= limit ? text : new String(bytes, 0, limit - marker.length(), UTF_8) + marker;
    }
}
