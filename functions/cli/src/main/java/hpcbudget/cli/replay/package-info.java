/** Policies tried on a history of jobs. Only the scheduler and the bill are simulated. */
@NullMarked
package hpcbudget.cli.replay;

import org.jspecify.annotations.NullMarked;
