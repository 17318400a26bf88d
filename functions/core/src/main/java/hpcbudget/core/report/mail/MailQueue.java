package hpcbudget.core.report.mail;

import java.util.List;
import java.util.Optional;

/** The letters that wait. One is in flight from when it is given out until its receipt is noted, and a crash in between repeats it. */
public interface MailQueue {
    /** The most letters that a mailer may have in flight, so that their receipts fit one commit. */
    int MOST_IN_FLIGHT = 64;

    /** Nothing if no letter may start now. One may be able to once more receipts have been noted. */
    Optional<Email> next();

    void note(List<Receipt> receipts);
}
