package hpcbudget.core.cycle;

import hpcbudget.core.value.Problem;
import java.time.Instant;
import java.util.List;

/**
 * A call for a cycle. Every kind of trigger gets the same cycle, which works out what is due.
 *
 * @param deadline the wall-clock time after which work that can wait is left to the next cycle
 * @param problems what went wrong before the cycle, to be reported with the rest
 */
public record Trigger(Instant at, boolean dryRun, Instant deadline, List<Problem> problems) {}
