package hpcbudget.formats.api;

import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code replay}. */
public interface ReplayJson {
    record Policies(int weeks, int groupsLeftOut, List<Figures> policies) {}

    /** The figures by which policies are compared; the manual defines each. */
    record Figures(
            String name,
            int groups,
            long groupsOverBudget,
            BigDecimal budgetUsed,
            BigDecimal overspend,
            BigDecimal worstOverspend,
            BigDecimal jobsStarted,
            BigDecimal maxWeeksAhead,
            BigDecimal waitP50Hours,
            BigDecimal waitP90Hours,
            boolean unprotected) {
        public List<LabelledValue> labelled() {
            return List.of(
                    new LabelledValue("Budget used", percent(budgetUsed)),
                    new LabelledValue("Overspend", percent(overspend)),
                    new LabelledValue("Groups over budget", groupsOverBudget + " of " + groups),
                    new LabelledValue("Most weeks ahead", String.format(Locale.ROOT, "%.1f", maxWeeksAhead)),
                    new LabelledValue("Jobs started", percent(jobsStarted)),
                    new LabelledValue("Wait, median / 90%", new WaitHours(waitP50Hours, waitP90Hours).text()));
        }

        private static String percent(BigDecimal share) {
            return String.format(Locale.ROOT, "%.1f%%", share.movePointRight(2));
        }
    }

    /** Something that changed the cluster. Its machines are those of workers, without the head node. */
    record Step(long second, String event, long machines, long busyWorkers) {}

    /**
     * How a ceiling served.
     *
     * @param idleMachineHours the time for which machines were up with no busy worker
     * @param neverStarted the jobs that are wider than the ceiling
     */
    record Ceiling(
            long peakMachines,
            BigDecimal machineHours,
            BigDecimal idleMachineHours,
            Money idleUsd,
            @Nullable WaitHours waits,
            long neverStarted,
            List<Step> steps) {}

    record WaitHours(BigDecimal p50Hours, BigDecimal p90Hours) {
        public String text() {
            return String.format(Locale.ROOT, "%,.1f / %,.1f h", p50Hours, p90Hours);
        }
    }
}
