/** Divides the cost of each machine among the jobs that ran on it, second by second. */
@NullMarked
package hpcbudget.core.metering.meter;

import org.jspecify.annotations.NullMarked;
