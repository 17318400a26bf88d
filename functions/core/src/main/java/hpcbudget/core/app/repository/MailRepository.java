package hpcbudget.core.app.repository;

import hpcbudget.core.report.mail.Email;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;

/** Keeps the mail that waits to be sent, and which notices people have had. */
public record MailRepository(StoreSession session) {
    /** The last day on which each notice that has been posted is remembered, and how many letters there have been. */
    public record SentNotices(SortedMap<String, LocalDate> until, long letters) {}

    /** The most letters that one call of {@link #queue} takes. */
    public static final int BATCH = StoreSession.MAX_WRITES - 1;

    private static final RecordType<SentNotices> SENT = new RecordType<>("told", SentNotices.class);
    private static final RecordType<Email> WAITING = new RecordType<>("outbox", Email.class);

    public SentNotices sentNotices() {
        return SENT.read(session).orElse(new SentNotices(new TreeMap<>(), 0));
    }

    /** Queues letters, which are the last that {@code sent} counts, in one commit with the notices that they carry. */
    public void queue(List<Email> letters, SentNotices sent) {
        List<Write> writes = new ArrayList<>();
        long number = sent.letters() - letters.size();
        for (Email letter : letters) {
            writes.add(WAITING.put(String.format(Locale.ROOT, "%012d", ++number), letter));
        }
        writes.add(SENT.put(sent));
        session.commit(writes);
    }

    /** By key, the oldest first. */
    public SortedMap<String, Email> waiting() {
        return session.all(WAITING);
    }

    public void remove(List<String> keys) {
        session.commit(keys.stream().map(WAITING::delete).toList());
    }

    /** Drops the letters of a later time, and forgets what people were told, so that they hear what is true now. */
    void rewindTo(Instant now) {
        waiting().forEach((key, letter) -> {
            if (letter.date().isAfter(now)) {
                remove(List.of(key));
            }
        });
        session.commit(
                List.of(SENT.put(new SentNotices(new TreeMap<>(), sentNotices().letters()))));
    }

    /** Reads every record, which fails if one is damaged. */
    public void check() {
        sentNotices();
        waiting();
    }
}
