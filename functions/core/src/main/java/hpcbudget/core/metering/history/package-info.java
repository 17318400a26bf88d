/** Spend and usage over many months, and their sums for departments. */
@NullMarked
package hpcbudget.core.metering.history;

import org.jspecify.annotations.NullMarked;
