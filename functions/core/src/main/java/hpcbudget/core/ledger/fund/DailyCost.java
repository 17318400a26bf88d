package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.Money;
import hpcbudget.core.metering.job.JobOwner;
import java.time.LocalDate;
import java.util.SortedMap;

/** What one group's days cost, and whose jobs that was for. */
public interface DailyCost {
    Money on(LocalDate day);

    /** Positive weights; none if no job ran. */
    SortedMap<JobOwner, Long> weights(LocalDate day);
}
