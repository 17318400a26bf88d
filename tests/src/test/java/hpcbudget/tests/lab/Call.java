package hpcbudget.tests.lab;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One request to AWS, and what IAM would be asked about it. */
record Call(
        String accessKey,
        String region,
        String service,
        String operation,
        String path,
        String query,
        String body,
        boolean awaited) {
    /** An action on a resource, with the values of the condition keys that apply. */
    record Need(String action, String resource, Map<String, String> context) {
        Need(String action, String resource) {
            this(action, resource, Map.of());
        }
    }

    private static final Pattern CREDENTIAL = Pattern.compile("Credential=([^/]+)/[^/]+/([^/]+)/([^/]+)/");

    private static final Map<String, String> SES_V2 = Map.of(
            "account", "GetAccount", "identities", "GetEmailIdentity", "suppression", "ListSuppressedDestinations");

    static Call of(HttpExchange exchange, byte[] bytes) {
        String signature = requireNonNullElse(
                exchange.getRequestHeaders().getFirst("Authorization"),
                String.valueOf(exchange.getRequestURI().getQuery()));
        Matcher credential = CREDENTIAL.matcher(signature);
        if (!credential.find()) {
            throw new JsonHttp.Refusal("AccessDenied", "The request is not signed");
        }
        String service = credential.group(3);
        String path = exchange.getRequestURI().getPath();
        String body = service.equals("s3") ? "" : new String(bytes, UTF_8);
        String target = exchange.getRequestHeaders().getFirst("X-Amz-Target");
        String operation = target != null
                ? target.substring(target.indexOf('.') + 1)
                : switch (service) {
                    case "s3" ->
                        Map.of("GET", "GetObject", "PUT", "PutObject", "DELETE", "DeleteObject")
                                .get(exchange.getRequestMethod());
                    case "lambda" -> "InvokeFunction";
                    default ->
                        path.startsWith("/v2/email/")
                                ? SES_V2.get(path.split("/", -1)[3])
                                : JsonHttp.form(body).get("Action");
                };
        return new Call(
                credential.group(1),
                credential.group(2),
                service,
                operation,
                path,
                requireNonNullElse(exchange.getRequestURI().getQuery(), ""),
                body,
                !"Event".equals(exchange.getRequestHeaders().getFirst("X-Amz-Invocation-Type")));
    }

    String action() {
        return service + ":" + operation;
    }

    JsonNode json() {
        return JsonHttp.parse(body);
    }

    List<Need> needs(Function<String, Map<String, String>> tagsOfInstance) {
        return switch (action()) {
            case "dynamodb:TransactWriteItems" ->
                JsonHttp.each(json().get("TransactItems"))
                        .flatMap(JsonNode::propertyStream)
                        .map(write -> new Need("dynamodb:" + write.getKey() + "Item", table(write.getValue())))
                        .toList();
            case "dynamodb:PutItem" ->
                List.of(new Need(
                        action(),
                        table(json()),
                        Map.of(
                                "dynamodb:LeadingKeys",
                                json().at("/Item/shelf/S").asText())));
            case "ssm:GetParameter" ->
                List.of(new Need(
                        action(),
                        SynthesizedStack.arn(
                                "ssm", "parameter" + json().get("Name").asText())));
            case "ssm:SendCommand" -> {
                String instance = json().at("/InstanceIds/0").asText();
                Map<String, String> context = new HashMap<>();
                tagsOfInstance.apply(instance).forEach((key, value) -> context.put("ssm:resourceTag/" + key, value));
                yield List.of(
                        new Need(
                                action(),
                                SynthesizedStack.arn(
                                        "ssm",
                                        "document/" + json().get("DocumentName").asText())),
                        new Need(
                                action(),
                                instance.startsWith("mi-")
                                        ? SynthesizedStack.arn("ssm", "managed-instance/" + instance)
                                        : SynthesizedStack.arn("ec2", "instance/" + instance),
                                context));
            }
            case "ses:SendRawEmail" ->
                List.of(new Need(
                        action(),
                        identity(JsonHttp.form(body).get("Source")),
                        Map.of("ses:FromAddress", JsonHttp.form(body).get("Source"))));
            case "ses:GetEmailIdentity" -> List.of(new Need(action(), identity(lastOfPath())));
            case "cloudformation:DescribeStacks" ->
                List.of(new Need(action(), JsonHttp.form(body).get("StackName")));
            case "lambda:InvokeFunction" ->
                List.of(new Need(action(), SynthesizedStack.arn("lambda", "function:" + path.split("/", -1)[3])));
            default ->
                List.of(new Need(
                        action(),
                        service.equals("s3")
                                ? "arn:aws:s3:::" + path.substring(1)
                                : service.equals("dynamodb") ? table(json()) : "*"));
        };
    }

    String lastOfPath() {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    private static String table(JsonNode request) {
        return SynthesizedStack.arn(
                "dynamodb", "table/" + request.get("TableName").asText());
    }

    private String identity(String name) {
        return "arn:aws:ses:" + region + ":" + SynthesizedStack.ACCOUNT + ":identity/" + name;
    }
}
