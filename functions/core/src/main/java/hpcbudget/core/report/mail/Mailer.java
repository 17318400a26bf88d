package hpcbudget.core.report.mail;

import hpcbudget.core.common.UnavailableException;
import java.util.List;
import java.util.Optional;

/** Sends letters. */
public interface Mailer {
    /**
     * Returns once the letter has been accepted.
     *
     * @throws Refused if this letter cannot go, though others may
     * @throws UnavailableException if no letter can go for now
     */
    void send(Email letter);

    /** Sends all that the queue gives out. A mailer may have several letters in flight, but it uses the queue only on the caller's thread. */
    default void sendAll(MailQueue queue) {
        for (Optional<Email> next = queue.next(); next.isPresent(); next = queue.next()) {
            Email letter = next.get();
            queue.note(List.of(Receipt.of(letter, () -> send(letter))));
        }
    }

    /** The fault lies with one letter or its address. */
    final class Refused extends UnavailableException {
        private static final long serialVersionUID = 1;

        public Refused(String message, Throwable cause) {
            super(message, cause);
        }
    }
}
