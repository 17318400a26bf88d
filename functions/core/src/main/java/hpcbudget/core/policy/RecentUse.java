package hpcbudget.core.policy;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.metering.job.DailyUsage;
import java.util.Optional;

/** The last four weeks' jobs on one cluster, whose mix of nodes says what a CPU costs a group there. */
record RecentUse(Optional<DailyUsage> usage, DateRange days) {
    private static final int DAYS = 28;

    static RecentUse of(PolicyInputs inputs) {
        return new RecentUse(
                inputs.slurm().ownUsage().or(inputs::usage),
                new DateRange(inputs.today().minusDays(DAYS), inputs.today()));
    }

    /** The CPU minutes that a balance buys at the account's mix. Nothing if it has had no priced use. */
    Optional<Long> cpuMinutes(AccountName account, long microUnits) {
        return usage.filter(used -> used.units(account, days).micros() > 0).map(used -> {
            long pricedSeconds = used.cpuSeconds(account, days) - used.unpricedCpuSeconds(account, days);
            return ExactMath.scale(
                            microUnits, pricedSeconds, used.units(account, days).micros())
                    / 60;
        });
    }
}
