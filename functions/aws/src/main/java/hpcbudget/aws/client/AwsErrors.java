package hpcbudget.aws.client;

import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import java.io.UncheckedIOException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkException;

/** Turns the SDK's exceptions into a cause and a remedy. What AWS answered is quoted, but never the SDK's own text, which is a dump of Java objects. */
public final class AwsErrors {
    private static final Set<String> DENIED = Set.of("AccessDenied", "UnauthorizedOperation");
    private static final Set<String> EXPIRED = Set.of("ExpiredToken", "TokenRefreshRequired");
    private static final Set<String> NOT_ACCEPTED = Set.of(
            "AuthFailure",
            "InvalidAccessKeyId",
            "InvalidClientTokenId",
            "InvalidSignature",
            "InvalidToken",
            "RequestExpired",
            "RequestTimeTooSkewed",
            "SignatureDoesNotMatch",
            "UnrecognizedClient");

    private static final Map<Class<?>, String> NETWORK_FAULTS = Map.of(
            UnknownHostException.class,
            "its name is not in DNS",
            SocketTimeoutException.class,
            "it did not answer in time",
            SSLException.class,
            "no trusted TLS connection could be made",
            SocketException.class,
            "the connection was refused or lost");

    /** EC2 ends a denial with a kilobyte of this, which only STS can decode. */
    private static final Pattern ENCODED = Pattern.compile("Encoded authorization failure message:.*");

    private AwsErrors() {}

    public static <T> T to(String service, Supplier<T> call) {
        try {
            return call.get();
        } catch (SdkException e) {
            throw new UnavailableException(describe(service, e), e);
        } catch (UncheckedIOException e) {
            throw new UnavailableException("The answer from " + service + " broke off. Try again.", e);
        }
    }

    public static String describe(String service, SdkException failure) {
        return failure instanceof AwsServiceException refusal
                ? refused(service, refusal)
                : unanswered(service, failure);
    }

    public static boolean isDenial(AwsServiceException refusal) {
        return DENIED.contains(code(refusal));
    }

    /** AWS's code for the error. Some services end theirs with "Exception" and some do not, so that is left off. */
    public static String code(AwsServiceException refusal) {
        return Optional.ofNullable(refusal.awsErrorDetails())
                .map(AwsErrorDetails::errorCode)
                .map(code -> code.replaceFirst("Exception$", ""))
                .orElse("status " + refusal.statusCode());
    }

    /** AWS's reason, as a sentence. */
    public static String reason(AwsServiceException refusal) {
        String text = Optional.ofNullable(refusal.awsErrorDetails())
                .map(AwsErrorDetails::errorMessage)
                .map(message ->
                        ENCODED.matcher(Text.oneLine(message)).replaceFirst("").strip())
                .filter(message -> !message.isEmpty())
                .orElse("no reason was given");
        return text.endsWith(".") ? text : text + ".";
    }

    private static String refused(String service, AwsServiceException refusal) {
        String code = code(refusal);
        if (DENIED.contains(code)) {
            return service + " denied access: " + reason(refusal)
                    + " A person needs that right, which for a stack is in its AdministratorPolicy. If the stack's own role was denied, deploy the stack again, and look for a service control policy that forbids it.";
        }
        if (EXPIRED.contains(code)) {
            return "Your AWS credentials have expired. Renew them, for example with `aws sso login`.";
        }
        if (NOT_ACCEPTED.contains(code)) {
            return service + " does not accept your AWS credentials (" + code
                    + "). Check AWS_PROFILE, the access key and this machine's clock; `aws sts get-caller-identity` tries them.";
        }
        boolean passing = refusal.isThrottlingException() || refusal.statusCode() >= 500;
        return service + " answered " + code + ": " + reason(refusal) + (passing ? " Try again later." : "");
    }

    private static String unanswered(String service, SdkException failure) {
        return Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .flatMap(AwsErrors::networkFaults)
                .findFirst()
                .map(fault ->
                        service + " could not be reached: " + fault + ". Check the network, any proxy, and the region.")
                .orElse(service
                        + " gave no answer that could be read. Try again, and check any proxy and AWS_ENDPOINT_URL.");
    }

    private static Stream<String> networkFaults(Throwable cause) {
        return NETWORK_FAULTS.entrySet().stream()
                .filter(fault -> fault.getKey().isInstance(cause))
                .map(Map.Entry::getValue);
    }
}
