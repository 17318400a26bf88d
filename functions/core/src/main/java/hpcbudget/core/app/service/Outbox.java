package hpcbudget.core.app.service;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.app.repository.MailRepository;
import hpcbudget.core.app.repository.MailRepository.SentNotices;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Problem;
import hpcbudget.core.report.mail.Email;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.mail.Mailer;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.report.mail.OutgoingMail;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;

/** Turns notices into letters, each once. Only a crash between sending a letter and noting it can repeat one. */
public final class Outbox {

    /** How a round of sending went. */
    public record Delivery(int sent, List<Problem> problems) {}

    private static final int MAX_NOTICES_IN_LETTER = 100;

    private final MailRepository store;
    private final Instant now;
    private final Set<String> tried = new HashSet<>();

    private SentNotices sentNotices;

    public Outbox(MailRepository store, Instant now) {
        this.sentNotices = store.sentNotices();
        this.store = store;
        this.now = now;
    }

    /** Queues what is new among the notices. */
    public void post(List<Notice> notices, EmailAddress from) {
        Map<List<Object>, List<Notice>> news = notices.stream()
                .filter(notice -> !sentNotices.until().containsKey(notice.identity()))
                .collect(groupingBy(
                        notice -> List.of(notice.to(), notice.kind().letter()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        SortedMap<String, LocalDate> until = new TreeMap<>(sentNotices.until());
        long letters = sentNotices.letters();
        List<Email> batch = new ArrayList<>();
        for (List<Notice> together : news.values()) {
            together.forEach(notice -> remember(notice, until));
            batch.add(letter(from, together));
            letters++;
            if (batch.size() == MailRepository.BATCH) {
                commit(batch, new SentNotices(new TreeMap<>(until), letters));
                batch.clear();
            }
        }
        commit(batch, new SentNotices(until, letters));
    }

    /** Keeps the memory of notices that are still true, and lets that of the others run out. */
    public void forgetAllBut(List<Notice> posted) {
        SortedMap<String, LocalDate> until = new TreeMap<>(sentNotices.until());
        posted.forEach(notice -> remember(notice, until));
        until.values().removeIf(DateRange.dayOf(now)::isAfter);
        commit(List.of(), new SentNotices(until, sentNotices.letters()));
    }

    /** Sends the waiting letters that this outbox has not tried yet, for as long as there is time. */
    public Delivery deliver(Mailer mailer, BooleanSupplier timeIsLeft) {
        SortedMap<String, Email> untried = new TreeMap<>(store.waiting());
        untried.keySet().removeAll(tried);
        OutgoingMail round = new OutgoingMail(untried, now, timeIsLeft, store::remove);
        mailer.sendAll(round);
        tried.addAll(round.tried());
        return new Delivery(round.sent(), round.problems());
    }

    private void remember(Notice notice, Map<String, LocalDate> until) {
        until.put(notice.identity(), DateRange.dayOf(now).plusDays(notice.kind().memoryDays));
    }

    private void commit(List<Email> letters, SentNotices after) {
        if (!after.equals(sentNotices)) {
            store.queue(letters, after);
            sentNotices = after;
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
                .distinct()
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
