package hpcbudget.aws.headnode;

import static java.util.Objects.requireNonNullElse;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import hpcbudget.aws.client.AwsErrors;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.slurm.Scripts;
import hpcbudget.slurm.Transport;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.ssm.SsmClient;
import software.amazon.awssdk.services.ssm.model.CommandInvocationStatus;
import software.amazon.awssdk.services.ssm.model.GetCommandInvocationResponse;
import software.amazon.awssdk.services.ssm.model.InvalidInstanceIdException;
import software.amazon.awssdk.services.ssm.model.InvocationDoesNotExistException;

/** Runs the stack's SSM document on the head node, and waits for it to end. */
public final class RunCommand {
    private static final Duration DELIVERY = Duration.ofSeconds(60);

    /** SSM lets a command live for its two timeouts together, and then takes a moment to say that it is over. */
    private static final Duration LIFE =
            DELIVERY.plus(Scripts.RUN_COMMAND_TIMEOUT).plusSeconds(15);

    private static final Set<CommandInvocationStatus> UNDER_WAY = Set.of(
            CommandInvocationStatus.PENDING,
            CommandInvocationStatus.IN_PROGRESS,
            CommandInvocationStatus.DELAYED,
            CommandInvocationStatus.CANCELLING);

    private final SsmClient ssm;
    private final String document;
    private final InstantSource clock;
    private final Instant deadline;

    /** No command is waited for beyond the deadline. */
    public RunCommand(SsmClient ssm, String document, InstantSource clock, Instant deadline) {
        this.ssm = ssm;
        this.document = document;
        this.clock = clock;
        this.deadline = deadline;
    }

    /** What the command printed. */
    String run(String instance, Map<String, List<String>> parameters) {
        String command = AwsErrors.to("SSM", () -> start(instance, parameters));
        GetCommandInvocationResponse ended = await(command, instance);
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
                            .timeoutSeconds((int) DELIVERY.toSeconds()))
                    .command()
                    .commandId();
        } catch (InvalidInstanceIdException e) {
            throw new UnavailableException(
                    "The head node " + instance
                            + " is not registered with SSM. Its agent has stopped, lacks its policy, or got the policy less than an hour ago and needs a restart to notice; `hpcbudget doctor` prints the fixes.",
                    e);
        }
    }

    /** A command is never cancelled, because that could stop it between two changes. */
    private GetCommandInvocationResponse await(String command, String instance) {
        Instant until = Collections.min(List.of(clock.instant().plus(LIFE), deadline));
        RetryPolicy<GetCommandInvocationResponse> untilEnded = RetryPolicy.<GetCommandInvocationResponse>builder()
                .handle(InvocationDoesNotExistException.class)
                .handleResultIf(invocation -> UNDER_WAY.contains(invocation.status()))
                .abortIf((invocation, failure) -> clock.instant().isAfter(until))
                .withBackoff(Duration.ofMillis(100), Duration.ofSeconds(2), 1.15)
                .withMaxAttempts(-1)
                .build();
        String unknown = "The command on " + instance
                + " may still be running, so its outcome is not yet known; the next cycle reads what it did.";
        GetCommandInvocationResponse last;
        try {
            last = Failsafe.with(untilEnded)
                    .get(() -> ssm.getCommandInvocation(
                            request -> request.commandId(command).instanceId(instance)));
        } catch (SdkException e) {
            throw new UnavailableException(AwsErrors.describe("SSM", e) + " " + unknown, e);
        }
        if (UNDER_WAY.contains(last.status())) {
            throw new UnavailableException(unknown);
        }
        return last;
    }
}
