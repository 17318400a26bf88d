package hpcbudget.tests.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.aws.mail.Ses;
import hpcbudget.aws.mail.SesMailer;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Problem;
import hpcbudget.core.report.mail.Email;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.mail.OutgoingMail;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.SesSending;
import hpcbudget.tests.lab.SynthesizedStack;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.regions.Region;

/** Many letters through the real SDK, to an SES that is slow to answer and strict about its rate. */
class SesMailerTest {
    private static final int RATE = 20;
    private static final Instant NOW = Instant.parse("2025-03-10T00:00:00Z");

    @AutoClose
    private final DeployedStack stack = new DeployedStack(SynthesizedStack.withoutSlurm());

    private final SesSending ses = stack.ses.sendAt(RATE, Duration.ofMillis(200));
    private final NavigableMap<String, Email> stored = new TreeMap<>();

    @Test
    void lettersOverlapWithinTheRateAndEachGoesOnce() {
        List<String> owners = writeToOwners(60);

        OutgoingMail round = send(this::remove);

        assertThat(ses.recipients()).containsExactlyInAnyOrderElementsOf(owners);
        assertThat(ses.mostAtOnce()).isBetween(2, RATE);
        assertThat(ses.throttled()).isZero();
        assertThat(round.sent()).isEqualTo(60);
        assertThat(stored).isEmpty();
    }

    @Test
    void oneReadersLettersGoOneAtATime() {
        IntStream.range(0, 4).forEach(unused -> write("lee@example.org"));

        assertThat(send(this::remove).sent()).isEqualTo(4);
        assertThat(ses.mostAtOnce()).isEqualTo(1);
    }

    @Test
    void aCrashLosesNoLetterAndRepeatsOnlyThoseInFlight() {
        List<String> owners = writeToOwners(60);

        assertThatThrownBy(() -> send(keys -> {
                    if (stored.size() < 35) {
                        throw new IllegalStateException("killed");
                    }
                    remove(keys);
                }))
                .hasMessage("killed");
        send(this::remove);

        assertThat(ses.recipients()).containsAll(owners).hasSizeBetween(61, 60 + RATE);
    }

    @Test
    void aSpentQuotaIsOneProblemAndTheRestWait() {
        writeToOwners(60);
        ses.dailyQuota(5);

        OutgoingMail round = send(this::remove);

        assertThat(round.problems())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("Daily message quota exceeded");
        assertThat(round.tried()).hasSizeLessThanOrEqualTo(5 + RATE);
        assertThat(stored).hasSize(55);
    }

    private OutgoingMail send(Consumer<List<String>> remove) {
        OutgoingMail round = new OutgoingMail(stored, NOW, () -> true, remove);
        new SesMailer(new Ses(stack.functionClients(), Region.of(SynthesizedStack.REGION))).sendAll(round);
        return round;
    }

    private void remove(List<String> keys) {
        keys.forEach(stored::remove);
    }

    private List<String> writeToOwners(int count) {
        List<String> owners = IntStream.range(0, count)
                .mapToObj(owner -> "owner" + owner + "@example.org")
                .toList();
        owners.forEach(this::write);
        return owners;
    }

    private void write(String to) {
        stored.put(
                "%03d".formatted(stored.size()),
                new Email(
                        new EmailAddress(SynthesizedStack.SENDER),
                        new EmailAddress(to),
                        NOW,
                        "Budget",
                        List.of(EmailSection.of("geo", false, "Within budget."))));
    }
}
