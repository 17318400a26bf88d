package hpcbudget.core.usage;

import hpcbudget.core.charging.JobAttempt;
import hpcbudget.core.charging.UsageLine;
import hpcbudget.core.charging.Use;
import hpcbudget.core.value.DateRange;
import java.util.List;

/** An attempt, and what it was charged when it was recorded. */
public record ChargedJob(JobAttempt attempt, List<UsageLine> lines) {
    public Use total() {
        return UsageLine.total(lines);
    }

    public Use within(DateRange days) {
        return UsageLine.total(
                lines.stream().filter(line -> days.contains(line.day())).toList());
    }
}
