/** Holds a group, each fund with an account and each member to what the open funds would pay. */
@NullMarked
package hpcbudget.core.policy.funds;

import org.jspecify.annotations.NullMarked;
