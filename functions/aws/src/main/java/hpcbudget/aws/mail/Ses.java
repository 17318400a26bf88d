package hpcbudget.aws.mail;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import hpcbudget.aws.client.AwsErrors;
import hpcbudget.aws.client.Clients;
import hpcbudget.core.common.UnavailableException;
import java.time.Duration;
import java.util.function.Function;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.ses.SesClient;
import software.amazon.awssdk.services.sesv2.SesV2Client;
import software.amazon.awssdk.services.sesv2.model.TooManyRequestsException;

/** SES in the region that mail leaves from, which need not be the stack's. Its clients are built only when they are wanted. */
public record Ses(Clients clients, Region region) {
    /** Every action but sending is limited to one request a second, and the SDK gives up sooner than that needs. */
    private static final RetryPolicy<Object> WHEN_THROTTLED = RetryPolicy.builder()
            .handle(TooManyRequestsException.class)
            .withDelay(Duration.ofSeconds(1))
            .withMaxAttempts(5)
            .build();

    /** Asks about the account and its identities. */
    public <T> T ask(Function<SesV2Client, T> request) {
        try {
            return Failsafe.with(WHEN_THROTTLED).get(() -> request.apply(clients.sesV2(region)));
        } catch (SdkException e) {
            throw new UnavailableException(describe(e), e);
        }
    }

    /** The start of a command of AWS's own command line. */
    public String command(String action) {
        return "aws sesv2 " + action + " --region " + region;
    }

    /** The SDK's list of regions ages, so it only explains a failure, and never prevents a try. */
    String describe(SdkException failure) {
        return failure instanceof SdkClientException
                        && !SesClient.serviceMetadata().regions().contains(region)
                ? "SES could not be reached in " + region
                        + ", where AWS is not known to offer it. Deploy the stack again with -c mailRegion=REGION, and set SES up in that region."
                : AwsErrors.describe("SES", failure);
    }
}
