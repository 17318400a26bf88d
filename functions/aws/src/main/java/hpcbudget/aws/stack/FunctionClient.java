package hpcbudget.aws.stack;

import hpcbudget.aws.client.AwsErrors;
import hpcbudget.aws.client.Clients;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.formats.api.FunctionEvent;
import hpcbudget.formats.api.FunctionReply;
import hpcbudget.formats.json.Json;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.services.lambda.LambdaClient;
import software.amazon.awssdk.services.lambda.model.InvocationType;
import software.amazon.awssdk.services.lambda.model.InvokeResponse;

/** Calls the function that runs a stack's cycles. */
public record FunctionClient(Clients clients, String function) {
    private static final Duration LONGEST_RUN = Duration.ofMinutes(16);

    record Crash(@Nullable String errorMessage) {}

    public FunctionReply ask(FunctionEvent event) {
        try (LambdaClient lambda = LambdaClient.builder()
                .region(clients.region())
                .httpClientBuilder(UrlConnectionHttpClient.builder().socketTimeout(LONGEST_RUN))
                .overrideConfiguration(options -> options.retryStrategy(AwsRetryStrategy.doNotRetry()))
                .build()) {
            InvokeResponse response = AwsErrors.to(
                    "Lambda",
                    () -> lambda.invoke(request ->
                            request.functionName(function).payload(SdkBytes.fromByteArray(Json.bytes(event)))));
            if (response.functionError() != null) {
                throw new UnavailableException("The stack's function failed: "
                        + Json.readPart(response.payload().asByteArray(), Crash.class)
                                .errorMessage());
            }
            FunctionReply reply = Json.read(response.payload().asInputStream(), FunctionReply.class);
            if (reply.badInput() != null) {
                throw new BadInputException(reply.badInput());
            }
            return reply;
        } catch (IOException e) {
            throw new UnavailableException(
                    "The answer of " + function + " cannot be read. Use the version of hpcbudget that deployed it.", e);
        }
    }

    /** Asks for a cycle, and does not wait for it. */
    public void start() {
        AwsErrors.to(
                "Lambda",
                () -> clients.client(LambdaClient.class, LambdaClient::builder, clients.region())
                        .invoke(request -> request.functionName(function)
                                .invocationType(InvocationType.EVENT)
                                .payload(SdkBytes.fromUtf8String("{}"))));
    }
}
