package hpcbudget.aws.headnode;

import static java.util.Objects.requireNonNullElse;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import hpcbudget.aws.client.AwsErrors;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.formats.store.Blobs;
import hpcbudget.slurm.Transport;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ssm.SsmClient;
import software.amazon.awssdk.services.ssm.model.CommandInvocationStatus;
import software.amazon.awssdk.services.ssm.model.GetCommandInvocationResponse;
import software.amazon.awssdk.services.ssm.model.InvalidInstanceIdException;
import software.amazon.awssdk.services.ssm.model.InvocationDoesNotExistException;

/**
 * Runs the head-node script through the stack's SSM document. SSM cuts output at 24,000 bytes and still reports
 * success, so the data goes through the bucket, and only a checksum of it through SSM.
 */
public final class SsmTransport implements Transport {
    private static final int DELIVERY_SECONDS = 60;
    private static final Set<CommandInvocationStatus> UNDER_WAY = Set.of(
            CommandInvocationStatus.PENDING,
            CommandInvocationStatus.IN_PROGRESS,
            CommandInvocationStatus.DELAYED,
            CommandInvocationStatus.CANCELLING);
    private static final RetryPolicy<GetCommandInvocationResponse> UNTIL_ENDED =
            RetryPolicy.<GetCommandInvocationResponse>builder()
                    .handle(InvocationDoesNotExistException.class)
                    .handleResultIf(invocation -> UNDER_WAY.contains(invocation.status()))
                    .withBackoff(Duration.ofMillis(100), Duration.ofSeconds(2), 1.15)
                    .withMaxAttempts(-1)
                    .withMaxDuration(Duration.ofMinutes(5))
                    .build();

    private final SsmClient ssm;
    private final String document;
    private final HeadNodeFinder finder;
    private final Blobs bucket;
    private final TransferUrls urls;
    private @Nullable String headNode;

    public SsmTransport(SsmClient ssm, String document, HeadNodeFinder finder, Blobs bucket, TransferUrls urls) {
        this.ssm = ssm;
        this.document = document;
        this.finder = finder;
        this.bucket = bucket;
        this.urls = urls;
    }

    @Override
    public byte[] run(Verb verb, byte[] request) {
        if (headNode == null) {
            headNode = finder.instanceId();
        }
        String requestKey = TransferUrls.newKey();
        String answerKey = TransferUrls.newKey();
        bucket.put(requestKey, request);
        String printed = send(
                headNode,
                Map.of(
                        "verb",
                        List.of(verb.word()),
                        "sha256",
                        List.of(sha256(request)),
                        "request",
                        List.of(TransferUrls.afterPrefix(urls.toRead(requestKey))),
                        "answer",
                        List.of(TransferUrls.afterPrefix(urls.toWrite(answerKey)))));
        byte[] answer = bucket.get(answerKey);
        if (!printed.startsWith(sha256(answer))) {
            throw new UnavailableException("The head node's answer is not the one that it sent: the checksums differ.");
        }
        return answer;
    }

    private String send(String instance, Map<String, List<String>> parameters) {
        GetCommandInvocationResponse ended = AwsErrors.to("SSM", () -> {
            String command = start(instance, parameters);
            return Failsafe.with(UNTIL_ENDED)
                    .get(() -> ssm.getCommandInvocation(
                            request -> request.commandId(command).instanceId(instance)));
        });
        if (ended.status() == CommandInvocationStatus.SUCCESS) {
            return ended.standardOutputContent();
        }
        String errors = requireNonNullElse(ended.standardErrorContent(), "");
        throw ended.status() == CommandInvocationStatus.FAILED && !errors.isBlank()
                ? Transport.scriptFailed(errors)
                : new UnavailableException(
                        "The command on " + instance + " did not succeed; SSM says: " + ended.statusDetails() + ".");
    }

    private String start(String instance, Map<String, List<String>> parameters) {
        try {
            return ssm.sendCommand(request -> request.documentName(document)
                            .instanceIds(instance)
                            .parameters(parameters)
                            .timeoutSeconds(DELIVERY_SECONDS))
                    .command()
                    .commandId();
        } catch (InvalidInstanceIdException e) {
            throw new UnavailableException(
                    "The head node " + instance + " is not registered with SSM; `hpcbudget doctor` prints the fix.", e);
        }
    }

    private static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java has SHA-256", e);
        }
    }
}
