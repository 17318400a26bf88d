package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.Money;
import hpcbudget.core.metering.job.JobOwner;
import hpcbudget.core.metering.rate.JobAttempt;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Which fund has paid for whose jobs on one day, so that a refund or a move finds the right one. */
final class DayPayments {
    /** A part of the day's cost, and the fund that paid it, if one did. */
    record Payment(JobOwner owner, @Nullable FundAccount account, Money amount, List<JobAttempt.Key> movedJobs) {
        Payment of(Money other) {
            return new Payment(owner, account, other, movedJobs);
        }

        /** Cost that was moved with other jobs is not theirs. */
        boolean isFor(JobOwner someone, List<JobAttempt.Key> jobs) {
            return owner.equals(someone) && (movedJobs.isEmpty() || !Collections.disjoint(movedJobs, jobs));
        }
    }

    private final List<Payment> payments = new ArrayList<>();

    void add(JobOwner owner, @Nullable FundAccount account, Money amount, List<JobAttempt.Key> movedJobs) {
        payments.add(new Payment(owner, account, amount, movedJobs));
    }

    /** Takes up to that amount out of the payments that qualify, the latest first, and gives the parts that it took. */
    List<Payment> take(Money amount, Predicate<Payment> qualifies) {
        List<Payment> parts = new ArrayList<>();
        Money left = amount;
        for (int index = payments.size() - 1; index >= 0 && left.micros() > 0; index--) {
            Payment payment = payments.get(index);
            if (payment.amount().micros() > 0 && qualifies.test(payment)) {
                Money taken = left.atMost(payment.amount());
                payments.set(index, payment.of(payment.amount().minus(taken)));
                parts.add(payment.of(taken));
                left = left.minus(taken);
            }
        }
        return parts;
    }
}
