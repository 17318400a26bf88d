package hpcbudget.core.report.mail;

import hpcbudget.core.common.UnavailableException;
import java.util.Optional;

/** What became of a letter. With no failure, it was accepted. */
public record Receipt(Email letter, Optional<UnavailableException> failure) {
    public static Receipt of(Email letter, Runnable sending) {
        try {
            sending.run();
            return new Receipt(letter, Optional.empty());
        } catch (UnavailableException failure) {
            return new Receipt(letter, Optional.of(failure));
        }
    }
}
