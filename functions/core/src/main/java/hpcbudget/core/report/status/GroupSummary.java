package hpcbudget.core.report.status;

import hpcbudget.core.common.LabelledValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a group stands, in the words and figures that mail, {@code status}, the report and the portal all use.
 *
 * @param standing for a group that is only observed, what it would be
 * @param headline whether its jobs can run, how much is left, and until when
 * @param advice what to do, in a few words
 * @param position nothing if it has no budget
 */
public record GroupSummary(
        Standing standing,
        String headline,
        String advice,
        List<String> details,
        List<LabelledValue> figures,
        @Nullable BudgetPosition position) {
    /** The worst first. */
    public enum Standing {
        FROZEN,
        WAITING,
        RUNNING_SHORT,
        REDUCED,
        RUNNING;

        public String label(boolean enforced) {
            return switch (this) {
                case FROZEN -> enforced ? "Frozen" : "Would be frozen";
                case WAITING -> enforced ? "Jobs wait" : "Jobs would wait";
                case RUNNING_SHORT -> "Running short";
                case REDUCED -> enforced ? "Fewer cores" : "Would have fewer cores";
                case RUNNING -> "Can run";
            };
        }
    }

    public boolean needsAttention() {
        return standing != Standing.RUNNING;
    }

    public String sentence() {
        return headline + ". " + advice + ".";
    }
}
