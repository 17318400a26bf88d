package hpcbudget.core.report.mail;

import static java.util.Objects.requireNonNull;

import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.UnavailableException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** One round of sending. It gives out the oldest letters first, and one at a time for each reader, so that nobody's arrive out of order. */
public final class OutgoingMail implements MailQueue {
    /** A refused letter is tried for this long, which gives time to verify an address; after that its figures are stale. */
    private static final Duration PATIENCE = Duration.ofDays(7);

    private final SortedMap<String, Email> waiting;
    private final Instant now;
    private final BooleanSupplier timeIsLeft;
    private final Consumer<List<String>> remove;
    private final Map<EmailAddress, String> inFlight = new HashMap<>();
    private final Set<String> tried = new HashSet<>();
    private final List<Problem> problems = new ArrayList<>();
    private boolean unavailable;
    private int sent;

    /** The letters are by key, the oldest first, and {@code remove} takes those with some keys out of the store. */
    public OutgoingMail(
            SortedMap<String, Email> waiting, Instant now, BooleanSupplier timeIsLeft, Consumer<List<String>> remove) {
        this.waiting = new TreeMap<>(waiting);
        this.now = now;
        this.timeIsLeft = timeIsLeft;
        this.remove = remove;
    }

    @Override
    public Optional<Email> next() {
        if (unavailable || waiting.isEmpty() || !timeIsLeft.getAsBoolean()) {
            return Optional.empty();
        }
        for (Map.Entry<String, Email> each : waiting.entrySet()) {
            String key = each.getKey();
            Email letter = each.getValue();
            if (inFlight.putIfAbsent(letter.to(), key) == null) {
                waiting.remove(key);
                tried.add(key);
                return Optional.of(letter);
            }
        }
        return Optional.empty();
    }

    @Override
    public void note(List<Receipt> receipts) {
        List<String> done = new ArrayList<>();
        for (Receipt receipt : receipts) {
            String key = requireNonNull(inFlight.remove(receipt.letter().to()));
            if (isDone(receipt)) {
                done.add(key);
            }
        }
        if (!done.isEmpty()) {
            remove.accept(done);
        }
    }

    public int sent() {
        return sent;
    }

    /** The keys of the letters that were given out. */
    public Set<String> tried() {
        return tried;
    }

    public List<Problem> problems() {
        return problems;
    }

    private boolean isDone(Receipt receipt) {
        if (receipt.failure().isEmpty()) {
            sent++;
            return true;
        }
        Email letter = receipt.letter();
        UnavailableException failure = receipt.failure().get();
        if (failure instanceof Mailer.Refused) {
            problems.add(Problem.failure(
                    "mail/refused/" + letter.to(),
                    "Mail to " + letter.to() + " was refused",
                    failure.reason() + " It is tried again for a week; other mail is not held up."));
            return !now.isBefore(letter.date().plus(PATIENCE));
        }
        if (!unavailable) {
            problems.add(Problem.failure(
                    "mail/unavailable", "Mail could not be sent", failure.reason() + " It waits for the next cycle."));
        }
        unavailable = true;
        return false;
    }
}
