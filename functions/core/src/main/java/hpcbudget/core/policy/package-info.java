/** What every policy is given and gives back, and how a balance becomes a limit on minutes. */
@NullMarked
package hpcbudget.core.policy;

import org.jspecify.annotations.NullMarked;
