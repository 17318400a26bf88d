package hpcbudget.core.report.mail;

import hpcbudget.core.common.UnavailableException;

/** Sends one letter. */
public interface Mailer {
    /**
     * Returns once the letter has been accepted.
     *
     * @throws Refused if this letter cannot go, though others may
     * @throws UnavailableException if no letter can go for now
     */
    void send(Email letter);

    /** The fault lies with one letter or its address. */
    final class Refused extends UnavailableException {
        private static final long serialVersionUID = 1;

        public Refused(String message, Throwable cause) {
            super(message, cause);
        }
    }
}
