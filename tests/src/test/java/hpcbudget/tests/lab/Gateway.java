package hpcbudget.tests.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The one loopback address that the SDK talks to. It holds each caller to its synthesized policy, then hands on to a stand-in or the emulator. */
final class Gateway implements AutoCloseable {
    private static final Set<String> NOT_FORWARDED =
            Set.of("host", "connection", "content-length", "expect", "transfer-encoding", "upgrade", "date");
    private static final Set<String> XML_SERVICES = Set.of("s3", "ses", "ec2", "cloudformation");

    final List<String> actions = new CopyOnWriteArrayList<>();
    final List<Mail> accepted = new CopyOnWriteArrayList<>();
    final List<Call.Need> denied = new CopyOnWriteArrayList<>();
    final Map<String, IamPolicy> policies = new ConcurrentHashMap<>();
    final Map<String, Map<String, String>> instanceTags = new ConcurrentHashMap<>();
    final Map<String, Function<Call, Optional<String>>> standIns = new ConcurrentHashMap<>();
    volatile UnaryOperator<byte[]> uploads = UnaryOperator.identity();

    private final HttpServer server = JsonHttp.serve(this::handle);

    URI endpoint() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readAllBytes();
        Call call = Call.of(exchange, body);
        actions.add(call.action());
        try {
            authorise(call);
            Optional<String> answer = standIns.getOrDefault(call.service(), unused -> Optional.empty())
                    .apply(call);
            if (answer.isPresent()) {
                JsonHttp.reply(exchange, 200, answer.get().getBytes(UTF_8));
            } else {
                forward(
                        call,
                        exchange,
                        exchange.getRequestHeaders().containsKey("Authorization") ? body : uploads.apply(body));
            }
        } catch (JsonHttp.NoAnswer silence) {
            exchange.close();
        } catch (JsonHttp.Refusal refusal) {
            String error =
                    "<Error><Code>" + refusal.code + "</Code><Message>" + refusal.getMessage() + "</Message></Error>";
            String text = !XML_SERVICES.contains(call.service()) || call.path().startsWith("/v2/email/")
                    ? JsonHttp.json(Map.of("__type", refusal.code, "message", refusal.getMessage()))
                    : switch (call.service()) {
                        case "s3" -> error;
                        case "ec2" -> "<Response><Errors>" + error + "</Errors></Response>";
                        default -> "<ErrorResponse>" + error + "</ErrorResponse>";
                    };
            JsonHttp.reply(exchange, 400, text.getBytes(UTF_8));
        }
    }

    private void authorise(Call call) {
        for (Call.Need need : call.needs(instance -> instanceTags.getOrDefault(instance, Map.of()))) {
            if (!need.action().equals("sts:GetCallerIdentity")
                    && !call.accessKey().equals(DeployedStack.ACCOUNT_OWNER)
                    && !policies.get(call.accessKey()).allows(need)) {
                denied.add(need);
                throw new JsonHttp.Refusal(
                        "AccessDeniedException",
                        call.accessKey() + " may not " + need.action() + " on " + need.resource());
            }
        }
    }

    private void forward(Call call, HttpExchange exchange, byte[] body) throws IOException {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(Emulator.shared().endpoint().toString() + exchange.getRequestURI()))
                .method(exchange.getRequestMethod(), HttpRequest.BodyPublishers.ofByteArray(body));
        exchange.getRequestHeaders().forEach((name, values) -> {
            if (forwarded(name)) {
                values.forEach(value -> request.header(name, value));
            }
        });
        HttpResponse<byte[]> response = JsonHttp.send(request);
        if (call.operation().equals("SendRawEmail") && response.statusCode() == 200) {
            accepted.add(Mail.parse(new String(
                    Base64.getDecoder().decode(JsonHttp.form(call.body()).get("RawMessage.Data")), UTF_8)));
        }
        response.headers().map().forEach((name, values) -> {
            if (forwarded(name)) {
                exchange.getResponseHeaders().put(name, values);
            }
        });
        JsonHttp.reply(exchange, response.statusCode(), response.body());
    }

    private static boolean forwarded(String header) {
        return !NOT_FORWARDED.contains(header.toLowerCase(Locale.ROOT));
    }
}
