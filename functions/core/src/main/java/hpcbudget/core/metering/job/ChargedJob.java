package hpcbudget.core.metering.job;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.core.metering.rate.UsageLine;
import java.util.List;

/** An attempt, and what it was charged when it was recorded. */
public record ChargedJob(JobAttempt attempt, List<UsageLine> lines) {
    /** Most have one line, which an immutable list holds in a third of the room. */
    public ChargedJob {
        lines = List.copyOf(lines);
    }

    /** The account that was charged, which is the job's own or one above it. */
    public String payer() {
        return lines.isEmpty() ? attempt.account() : lines.get(0).account();
    }

    public UsageAmounts total() {
        return UsageLine.total(lines);
    }

    public UsageAmounts within(DateRange days) {
        return UsageLine.total(
                lines.stream().filter(line -> days.contains(line.day())).toList());
    }
}
