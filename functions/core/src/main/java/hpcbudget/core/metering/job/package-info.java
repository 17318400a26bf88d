/** The record of jobs, and its totals by day. */
@NullMarked
package hpcbudget.core.metering.job;

import org.jspecify.annotations.NullMarked;
