package hpcbudget.core.app.service;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.report.mail.Email;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.mail.Mailer;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns notices into letters, each once. Only a crash between sending a letter and noting it can repeat one. */
public final class Outbox {
    /** The last day on which each notice that has been posted is remembered, and how many letters there have been. */
    public record SentNotices(SortedMap<String, LocalDate> until, long letters) {}

    /** How a round of sending went. */
    public record Delivery(int sent, List<Problem> problems) {}

    private static final RecordType<SentNotices> TOLD = new RecordType<>("told", SentNotices.class);
    private static final RecordType<Email> WAITING = new RecordType<>("outbox", Email.class);

    /** A refused letter is tried for this long, which gives time to verify an address; after that its figures are stale. */
    private static final Duration PATIENCE = Duration.ofDays(7);

    private static final int MAX_NOTICES_IN_LETTER = 100;

    private final StoreSession session;
    private final Instant now;
    private final Set<String> tried = new HashSet<>();

    private SentNotices told;

    public Outbox(StoreSession session, Instant now) {
        this.told = TOLD.read(session).orElse(new SentNotices(new TreeMap<>(), 0));
        this.session = session;
        this.now = now;
    }

    /** Queues what is new among the notices. */
    public void post(List<Notice> notices, EmailAddress from) {
        Map<List<Object>, List<Notice>> news = notices.stream()
                .filter(notice -> !told.until().containsKey(notice.identity()))
                .collect(groupingBy(
                        notice -> List.of(notice.to(), notice.kind()), LinkedHashMap::new, Collectors.toList()));
        SortedMap<String, LocalDate> until = new TreeMap<>(told.until());
        long letters = told.letters();
        List<Write> writes = new ArrayList<>();
        for (List<Notice> together : news.values()) {
            together.forEach(notice -> remember(notice, until));
            writes.add(WAITING.put(String.format(Locale.ROOT, "%012d", ++letters), letter(from, together)));
            if (writes.size() == StoreSession.MAX_WRITES - 1) {
                commit(writes, new SentNotices(new TreeMap<>(until), letters));
                writes = new ArrayList<>();
            }
        }
        commit(writes, new SentNotices(until, letters));
    }

    /** Keeps the memory of notices that are still true, and lets that of the others run out. */
    public void forgetAllBut(List<Notice> posted) {
        SortedMap<String, LocalDate> until = new TreeMap<>(told.until());
        posted.forEach(notice -> remember(notice, until));
        until.values().removeIf(DateRange.dayOf(now)::isAfter);
        commit(List.of(), new SentNotices(until, told.letters()));
    }

    /** Sends the waiting letters that this outbox has not tried yet, for as long as there is time. */
    public Delivery deliver(Mailer mailer, BooleanSupplier timeIsLeft) {
        int sent = 0;
        List<Problem> problems = new ArrayList<>();
        for (Map.Entry<String, Email> waiting : session.all(WAITING).entrySet()) {
            Email letter = waiting.getValue();
            if (!timeIsLeft.getAsBoolean()) {
                break;
            }
            if (!tried.add(waiting.getKey())) {
                continue;
            }
            try {
                mailer.send(letter);
                sent++;
            } catch (Mailer.Refused refusal) {
                problems.add(Problem.failure(
                        "mail/refused/" + letter.to(),
                        "Mail to " + letter.to() + " was refused",
                        refusal.reason() + " It is tried again for a week; other mail is not held up."));
                if (now.isBefore(letter.date().plus(PATIENCE))) {
                    continue;
                }
            } catch (UnavailableException failure) {
                problems.add(Problem.failure(
                        "mail/unavailable",
                        "Mail could not be sent",
                        failure.reason() + " It waits for the next cycle."));
                break;
            }
            session.commit(List.of(WAITING.delete(waiting.getKey())));
        }
        return new Delivery(sent, problems);
    }

    private void remember(Notice notice, Map<String, LocalDate> until) {
        until.put(notice.identity(), DateRange.dayOf(now).plusDays(notice.kind().memoryDays));
    }

    private void commit(List<Write> letters, SentNotices after) {
        if (!after.equals(told)) {
            session.commit(
                    Stream.concat(letters.stream(), Stream.of(TOLD.put(after))).toList());
            told = after;
        }
    }

    /** A notice that says only what another in the same letter does is left out. */
    private Email letter(EmailAddress from, List<Notice> together) {
        Set<EmailSection> said = new HashSet<>();
        List<Notice> notices = new ArrayList<>();
        for (Notice notice : together) {
            if (said.addAll(notice.parts())) {
                notices.add(notice);
            }
        }
        List<EmailSection> parts = notices.stream()
                .limit(MAX_NOTICES_IN_LETTER)
                .flatMap(notice -> notice.parts().stream())
                .collect(toCollection(ArrayList::new));
        if (notices.size() > MAX_NOTICES_IN_LETTER) {
            parts.add(EmailSection.of(
                    "And " + (notices.size() - MAX_NOTICES_IN_LETTER) + " more",
                    false,
                    "`hpcbudget status` shows them all."));
        }
        Notice first = notices.get(0);
        return new Email(
                from,
                first.to(),
                now,
                first.subject() + (notices.size() > 1 ? " (and " + (notices.size() - 1) + " more)" : ""),
                parts);
    }
}
