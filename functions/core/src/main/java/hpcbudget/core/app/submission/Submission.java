package hpcbudget.core.app.submission;

import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Money;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A change that a person has asked for. The next cycle carries it out, with that person's roles.
 *
 * @param id the same one again is a retry
 */
public record Submission(String id, Instant at, EmailAddress by, Action action, String reason) {
    public enum Kind {
        CAP,
        MOVE,
        BOOST,
        FREEZE,
        UNFREEZE,
        GRANT,
        REQUEST,
        ACCEPT,
        DECLINE,
        CLOSE_MONTH
    }

    /**
     * What is to be done. The factories say which components each kind has.
     *
     * @param group as the person wrote it; empty for the site
     */
    public record Action(
            Kind kind,
            String group,
            String subject,
            String fund,
            BigDecimal amount,
            @Nullable LocalDate day,
            @Nullable String cluster) {
        private Action(
                Kind kind, String group, String subject, String fund, BigDecimal amount, @Nullable LocalDate day) {
            this(kind, group, subject, fund, amount, day, null);
        }

        public static Action cap(String group, String user, BigDecimal usd, @Nullable LocalDate from) {
            return new Action(Kind.CAP, group, user, "", usd, from);
        }

        /** The cluster is needed only where several have a job of that number. */
        public static Action move(String group, String job, @Nullable String cluster, String fund) {
            return new Action(Kind.MOVE, group, job, fund, BigDecimal.ZERO, null, cluster);
        }

        public static Action boost(String group, BigDecimal usd, LocalDate until) {
            return new Action(Kind.BOOST, group, "", "", usd, until);
        }

        public static Action freeze(String group, boolean frozen) {
            return new Action(frozen ? Kind.FREEZE : Kind.UNFREEZE, group, "", "", BigDecimal.ZERO, null);
        }

        /** The amount is in the unit of the balance: dollars, or service units for an allocation. */
        public static Action grant(String group, BigDecimal amount) {
            return new Action(Kind.GRANT, group, "", "", amount, null);
        }

        public static Action request(String group, BigDecimal amount) {
            return new Action(Kind.REQUEST, group, "", "", amount, null);
        }

        public static Action decide(String group, String request, boolean accepted) {
            return new Action(accepted ? Kind.ACCEPT : Kind.DECLINE, group, request, "", BigDecimal.ZERO, null);
        }

        public static Action close(YearMonth month, Optional<BigDecimal> invoice) {
            return new Action(Kind.CLOSE_MONTH, "", month.toString(), "", invoice.orElse(BigDecimal.ZERO), null);
        }

        public String describe() {
            return switch (kind) {
                case CAP -> "Cap " + subject + " of " + group + " at " + Money.of(amount);
                case MOVE -> "Move job " + subject + " to the fund " + fund;
                case BOOST -> "Boost " + group + " until " + day;
                case FREEZE -> "Freeze " + group;
                case UNFREEZE -> "Unfreeze " + group;
                case GRANT -> "Grant more to " + group;
                case REQUEST -> "Ask for more in " + group;
                case ACCEPT -> "Accept a request in " + group;
                case DECLINE -> "Decline a request in " + group;
                case CLOSE_MONTH -> "Close " + subject;
            };
        }
    }

    /**
     * What has become of a submission.
     *
     * @param refusal why it was refused, or empty
     */
    public record Progress(Submission submission, State state, String refusal) {}

    public enum State {
        WAITING,
        DONE,
        REFUSED
    }
}
