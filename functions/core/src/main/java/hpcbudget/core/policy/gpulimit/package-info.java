/** The budget sheet's cap on the GPUs that a group holds at once. */
@NullMarked
package hpcbudget.core.policy.gpulimit;

import org.jspecify.annotations.NullMarked;
