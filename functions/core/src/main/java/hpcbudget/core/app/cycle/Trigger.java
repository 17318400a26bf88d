package hpcbudget.core.app.cycle;

import hpcbudget.core.common.Problem;
import java.time.Instant;
import java.util.List;

/**
 * A call for a cycle, which works out for itself what is due.
 *
 * @param deadline the wall-clock time after which work that can wait is left to the next cycle
 * @param problems what went wrong before the cycle, to be reported with the rest
 */
public record Trigger(Instant at, Scope scope, Instant deadline, List<Problem> problems) {
    public enum Scope {
        ALL,
        DRY_RUN,
        /** Only the cluster's machines: neither the bill nor the jobs are read, and groups' proposals are repeated. */
        RESIZE
    }

    boolean dryRun() {
        return scope == Scope.DRY_RUN;
    }
}
