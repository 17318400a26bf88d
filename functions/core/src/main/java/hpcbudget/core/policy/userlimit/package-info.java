/** Caps one user within a group. */
@NullMarked
package hpcbudget.core.policy.userlimit;

import org.jspecify.annotations.NullMarked;
