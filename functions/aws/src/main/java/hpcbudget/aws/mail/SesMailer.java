package hpcbudget.aws.mail;

import dev.failsafe.Failsafe;
import dev.failsafe.RateLimiter;
import hpcbudget.aws.client.AwsErrors;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.report.mail.Email;
import hpcbudget.core.report.mail.MailQueue;
import hpcbudget.core.report.mail.Mailer;
import hpcbudget.core.report.mail.Receipt;
import hpcbudget.formats.mail.Mime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.ses.SesClient;
import software.amazon.awssdk.services.ses.model.SendRawEmailRequest;
import software.amazon.awssdk.services.ses.model.SesException;

/** Sends through SES, as fast as the account may and no faster. Waiting for each answer would fall far short of that, so up to a second's worth of letters is in flight. The SDK itself retries when SES throttles. */
public final class SesMailer implements Mailer {
    /** Letters a second in the sandbox, and so the rate that is safe when the account's own cannot be read. */
    private static final double SANDBOX_RATE = 1;

    private static final Set<String> FAULTS_OF_ONE_LETTER = Set.of("MessageRejected", "InvalidParameterValue");

    private record Pace(RateLimiter<Object> limiter, int inFlight) {}

    private final Ses ses;
    private final Mime mime = new Mime();
    private @Nullable Pace pace;

    public SesMailer(Ses ses) {
        this.ses = ses;
    }

    @Override
    public void send(Email letter) {
        Failsafe.with(pace().limiter()).run(sending(letter)::run);
    }

    /** The first letter goes alone. Most cycles have no second, and if SES is down, one try is enough to learn it. */
    @Override
    public void sendAll(MailQueue queue) {
        Optional<Email> first = queue.next();
        if (first.isEmpty()) {
            return;
        }
        queue.note(List.of(Receipt.of(first.get(), () -> send(first.get()))));
        ExecutorService senders = Executors.newFixedThreadPool(pace().inFlight());
        try {
            sendOverlapping(queue, senders);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException("The run was interrupted while it sent mail.", e);
        } finally {
            senders.shutdownNow();
        }
    }

    private void sendOverlapping(MailQueue queue, ExecutorService senders) throws InterruptedException {
        BlockingQueue<CompletableFuture<Receipt>> ended = new LinkedBlockingQueue<>();
        int inFlight = 0;
        while (true) {
            Optional<Email> next = inFlight < pace().inFlight() ? queue.next() : Optional.empty();
            if (next.isPresent()) {
                CompletableFuture<Receipt> receipt = inItsTurn(next.get(), senders);
                var unused = receipt.whenComplete((result, bug) -> ended.add(receipt));
                inFlight++;
            } else if (inFlight > 0) {
                List<CompletableFuture<Receipt>> receipts = new ArrayList<>(List.of(ended.take()));
                ended.drainTo(receipts);
                queue.note(receipts.stream().map(CompletableFuture::join).toList());
                inFlight -= receipts.size();
            } else {
                return;
            }
        }
    }

    private CompletableFuture<Receipt> inItsTurn(Email letter, ExecutorService senders) {
        Runnable sending = sending(letter);
        long wait = pace().limiter().reservePermit().toNanos();
        return CompletableFuture.supplyAsync(
                () -> Receipt.of(letter, sending),
                CompletableFuture.delayedExecutor(wait, TimeUnit.NANOSECONDS, senders));
    }

    /** Lays the letter out now, and leaves only the call, which any thread may make. */
    private Runnable sending(Email letter) {
        SesClient client = client();
        SendRawEmailRequest request = SendRawEmailRequest.builder()
                .source(letter.from().text())
                .destinations(letter.to().text())
                .rawMessage(raw -> raw.data(SdkBytes.fromByteArray(mime.encode(letter))))
                .build();
        return () -> {
            try {
                client.sendRawEmail(request);
            } catch (SdkException e) {
                boolean refused =
                        e instanceof SesException answer && FAULTS_OF_ONE_LETTER.contains(AwsErrors.code(answer));
                throw refused ? new Refused(ses.describe(e), e) : new UnavailableException(ses.describe(e), e);
            }
        };
    }

    private Pace pace() {
        if (pace == null) {
            double perSecond = lettersPerSecond();
            pace = new Pace(
                    RateLimiter.smoothBuilder(Duration.ofNanos((long) Math.ceil(1e9 / perSecond)))
                            .withMaxWaitTime(Duration.ofMinutes(1))
                            .build(),
                    (int) Math.min(perSecond, MailQueue.MOST_IN_FLIGHT));
        }
        return pace;
    }

    private double lettersPerSecond() {
        try {
            return Math.max(SANDBOX_RATE, client().getSendQuota().maxSendRate());
        } catch (SdkException e) {
            return SANDBOX_RATE;
        }
    }

    private SesClient client() {
        return ses.clients().ses(ses.region());
    }
}
