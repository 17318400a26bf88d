/** Allocations of service units, with their daily grants and burst levels. */
@NullMarked
package hpcbudget.core.policy.allocation;

import org.jspecify.annotations.NullMarked;
