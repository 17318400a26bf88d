package hpcbudget.core.report.mail;

import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import java.util.List;

/**
 * Something that a person should have been told by now. Each cycle states all that are true, and the outbox sends
 * those whose keys are new for that person.
 */
public record Notice(Kind kind, String key, EmailAddress to, String subject, List<EmailSection> parts) {
    /** New notices for one person share a letter where their kinds do. */
    public enum Kind {
        WEEKLY(14),
        SUMMARY(14),
        ALERT(14),
        /** A problem that goes away and comes back on a later day is news again. */
        PROBLEM(0);

        /** For how many days a key is remembered after it was last stated. */
        public final int memoryDays;

        Kind(int memoryDays) {
            this.memoryDays = memoryDays;
        }

        /** All that concerns a person's groups goes into one letter. */
        public Kind letter() {
            return this == ALERT ? WEEKLY : this;
        }
    }

    public static Notice of(Problem problem, EmailAddress admin) {
        return new Notice(
                Kind.PROBLEM,
                problem.key() + (problem.failure() ? "/failure" : ""),
                admin,
                (problem.failure() ? "Failure: " : "Warning: ") + problem.title(),
                List.of(EmailSection.of(problem.title(), problem.failure(), problem.message())
                        .withCode(problem.fix())));
    }

    public String identity() {
        return GroupName.fold(to.text()) + " " + kind + " " + key;
    }
}
