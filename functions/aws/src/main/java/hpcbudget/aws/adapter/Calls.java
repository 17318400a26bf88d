package hpcbudget.aws.adapter;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.value.Text;
import hpcbudget.core.value.Unavailable;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/** Turns the SDK's exceptions into ones that an administrator can read. */
public final class Calls {
    private Calls() {}

    public static <T> T to(String service, Supplier<T> call) {
        try {
            return call.get();
        } catch (SdkException e) {
            throw new Unavailable(describe(service, e), e);
        } catch (UncheckedIOException e) {
            throw new Unavailable("The answer from " + service + " broke off.", e);
        }
    }

    static String describe(String service, SdkException failure) {
        String text = failure instanceof AwsServiceException refusal && refusal.awsErrorDetails() != null
                ? service + " answered "
                        + requireNonNullElse(refusal.awsErrorDetails().errorCode(), refusal.statusCode()) + ": "
                        + requireNonNullElse(refusal.awsErrorDetails().errorMessage(), "no reason given")
                : service + " could not be reached: " + failure.getMessage();
        String line = Text.oneLine(text.substring(0, Math.min(text.length(), 500)));
        return line.endsWith(".") ? line : line + ".";
    }
}
