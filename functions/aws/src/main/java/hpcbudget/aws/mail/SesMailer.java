package hpcbudget.aws.mail;

import dev.failsafe.Failsafe;
import dev.failsafe.RateLimiter;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.report.mail.Email;
import hpcbudget.core.report.mail.Mailer;
import hpcbudget.formats.mail.Mime;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.ses.model.SendRawEmailRequest;
import software.amazon.awssdk.services.ses.model.SesException;

/** Sends through SES, no faster than the account may. The SDK itself retries when SES throttles. */
public final class SesMailer implements Mailer {
    /** Letters a second in the sandbox, and so the rate that is safe when the account's own cannot be read. */
    private static final double SANDBOX_RATE = 1;

    private static final Set<String> FAULTS_OF_ONE_LETTER = Set.of("MessageRejected", "InvalidParameterValue");

    private final Ses ses;
    private final Mime mime = new Mime();
    private @Nullable RateLimiter<Object> pace;

    public SesMailer(Ses ses) {
        this.ses = ses;
    }

    @Override
    public void send(Email letter) {
        if (pace == null) {
            pace = RateLimiter.smoothBuilder(interval())
                    .withMaxWaitTime(Duration.ofMinutes(1))
                    .build();
        }
        SendRawEmailRequest request = SendRawEmailRequest.builder()
                .source(letter.from().text())
                .destinations(letter.to().text())
                .rawMessage(raw -> raw.data(SdkBytes.fromByteArray(mime.encode(letter))))
                .build();
        try {
            Failsafe.with(pace).run(() -> ses.clients().ses(ses.region()).sendRawEmail(request));
        } catch (SdkException e) {
            boolean refused = e instanceof SesException answer
                    && FAULTS_OF_ONE_LETTER.contains(
                            String.valueOf(answer.awsErrorDetails().errorCode()));
            throw refused ? new Refused(ses.describe(e), e) : new UnavailableException(ses.describe(e), e);
        }
    }

    private Duration interval() {
        double perSecond;
        try {
            perSecond = Math.max(
                    SANDBOX_RATE, ses.clients().ses(ses.region()).getSendQuota().maxSendRate());
        } catch (SdkException e) {
            perSecond = SANDBOX_RATE;
        }
        return Duration.ofMillis((long) Math.ceil(1000 / perSecond));
    }
}
