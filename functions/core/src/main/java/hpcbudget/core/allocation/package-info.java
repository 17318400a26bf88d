/** Cores that are bought for a period, and the balance of core-hours that comes with them. */
@NullMarked
package hpcbudget.core.allocation;

import org.jspecify.annotations.NullMarked;
