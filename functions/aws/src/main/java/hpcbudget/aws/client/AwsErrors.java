package hpcbudget.aws.client;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/** Turns the SDK's exceptions into ones that an administrator can read. */
public final class AwsErrors {
    private AwsErrors() {}

    public static <T> T to(String service, Supplier<T> call) {
        try {
            return call.get();
        } catch (SdkException e) {
            throw new UnavailableException(describe(service, e), e);
        } catch (UncheckedIOException e) {
            throw new UnavailableException("The answer from " + service + " broke off.", e);
        }
    }

    public static String describe(String service, SdkException failure) {
        String text = failure instanceof AwsServiceException refusal && refusal.awsErrorDetails() != null
                ? service + " answered "
                        + requireNonNullElse(refusal.awsErrorDetails().errorCode(), refusal.statusCode()) + ": "
                        + requireNonNullElse(refusal.awsErrorDetails().errorMessage(), "no reason given")
                : service + " could not be reached: " + failure.getMessage();
        String line = Text.oneLine(text.substring(0, Math.min(text.length(), 500)));
        return line.endsWith(".") ? line : line + ".";
    }
}
