package hpcbudget.formats.stored;

import hpcbudget.core.app.repository.MailRepository;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Money;
import hpcbudget.core.report.mail.Email;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedMap;
import org.mapstruct.Mapper;

/** The mail that waits, and the notices that have been sent. */
@Mapper(config = SharedForms.class)
interface MailForms extends SharedForms {
    record StoredEmail(EmailAddress from, EmailAddress to, Instant date, String subject, List<StoredSection> parts) {}

    record StoredSection(
            String heading,
            boolean alarming,
            String lead,
            List<StoredFigure> figures,
            List<StoredBar> bars,
            List<String> notes,
            String code) {}

    record StoredFigure(String label, String value) {}

    record StoredBar(String label, Money spent, Money budget) {}

    record StoredSent(SortedMap<String, LocalDate> until, long letters) {}

    StoredEmail store(Email value);

    Email open(StoredEmail stored);

    StoredSent store(MailRepository.SentNotices value);

    MailRepository.SentNotices open(StoredSent stored);

    default List<Form<?, ?>> forms() {
        return List.of(
                new Form<>(Email.class, StoredEmail.class, this::store, this::open),
                new Form<>(MailRepository.SentNotices.class, StoredSent.class, this::store, this::open));
    }
}
