/** The most that jobs can still cost on machines that are billed whole, and what Slurm may admit beside them. */
@NullMarked
package hpcbudget.core.metering.reserve;

import org.jspecify.annotations.NullMarked;
