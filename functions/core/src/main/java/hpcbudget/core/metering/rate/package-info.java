/** Prices jobs in service units, and instance types in dollars. */
@NullMarked
package hpcbudget.core.metering.rate;

import org.jspecify.annotations.NullMarked;
