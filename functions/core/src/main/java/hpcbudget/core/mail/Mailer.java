package hpcbudget.core.mail;

import hpcbudget.core.value.Unavailable;

/** Sends one letter. */
public interface Mailer {
    /**
     * Returns once the letter has been accepted.
     *
     * @throws Refused if this letter cannot go, though others may
     * @throws Unavailable if no letter can go for now
     */
    void send(Letter letter);

    /** The fault lies with one letter or its address. */
    final class Refused extends Unavailable {
        private static final long serialVersionUID = 1;

        public Refused(String message, Throwable cause) {
            super(message, cause);
        }
    }
}
