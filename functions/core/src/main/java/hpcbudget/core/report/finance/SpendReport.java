package hpcbudget.core.report.finance;

import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.report.status.BudgetPosition;
import java.util.List;
import java.util.Optional;

/**
 * What a report shows.
 *
 * @param weeks a label for each week
 * @param runs one for a live site; for a replay, one for each policy
 */
public record SpendReport(String title, String basis, List<String> weeks, List<Run> runs) {
    public record Run(String name, List<LabelledValue> figures, List<Line> groups) {}

    /**
     * One group, week by week.
     *
     * @param limit where it stands at the end, in words
     * @param position for a budget that is not weekly, that of its own period
     * @param concern why it needs attention, or empty
     */
    public record Line(
            String name,
            List<Money> budget,
            List<Money> spend,
            String limit,
            Optional<Waits> waits,
            String concern,
            boolean department,
            Optional<BudgetPosition> position) {
        /** A department's figures include its children's, so they are left out of sums. */
        public boolean inTotals() {
            return !department;
        }

        public Money budgeted() {
            return Money.sum(budget.stream());
        }

        public Money spent() {
            return Money.sum(spend.stream());
        }
    }
}
