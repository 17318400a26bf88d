package hpcbudget.tests.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.amazonaws.services.lambda.runtime.api.client.AWSLambda;
import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;

/** The function's jar in a process of its own, under AWS's runtime interface client, against a loopback Runtime API. */
public final class PackagedFunction implements AutoCloseable {
    private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
    private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
    private final HttpServer runtimeApi = JsonHttp.serve(this::handle);
    private final Path log;
    private final Process process;

    PackagedFunction(SynthesizedStack stack, JsonNode function, Map<String, String> environment) {
        String runtime = Stream.of(System.getProperty("java.class.path").split(":", -1))
                .filter(jar -> jar.matches(".*aws-lambda-java-(runtime-interface-client|serialization).*"))
                .collect(joining(":"));
        log = Shell.ROOT.resolve("tests/target/function-" + UUID.randomUUID() + ".log");
        ProcessBuilder builder = new ProcessBuilder(
                        Shell.java(),
                        "-Xmx" + function.get("MemorySize").asInt() * 8 / 10 + "m",
                        "-cp",
                        stack.functionCode() + ":" + runtime,
                        AWSLambda.class.getName(),
                        function.get("Handler").asText())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        builder.environment()
                .put(
                        "AWS_LAMBDA_RUNTIME_API",
                        "127.0.0.1:" + runtimeApi.getAddress().getPort());
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void send(String event) {
        events.add(event);
    }

    public JsonNode invoke(String event) {
        send(event);
        await().atMost(Duration.ofMinutes(3)).until(() -> !replies.isEmpty() || !process.isAlive());
        assertThat(replies).as(log()).isNotEmpty();
        return JsonHttp.parse(replies.remove());
    }

    public String log() {
        return Shell.read(log);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        runtimeApi.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        if (exchange.getRequestURI().getPath().endsWith("/next")) {
            try {
                String event = events.take();
                exchange.getResponseHeaders().add("Content-Type", "application/json");
                exchange.getResponseHeaders()
                        .add("Lambda-Runtime-Aws-Request-Id", UUID.randomUUID().toString());
                exchange.getResponseHeaders()
                        .add(
                                "Lambda-Runtime-Deadline-Ms",
                                String.valueOf(Instant.now().plusSeconds(900).toEpochMilli()));
                exchange.getResponseHeaders()
                        .add(
                                "Lambda-Runtime-Invoked-Function-Arn",
                                SynthesizedStack.arn("lambda", "function:hpcbudget"));
                JsonHttp.reply(exchange, 200, event.getBytes(UTF_8));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        } else {
            replies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            JsonHttp.reply(exchange, 202, new byte[0]);
        }
    }
}
