/** Stops a group on an administrator's order. */
@NullMarked
package hpcbudget.core.policy.freeze;

import org.jspecify.annotations.NullMarked;
