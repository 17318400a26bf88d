/** One cycle, whose steps are in {@link hpcbudget.core.cycle.Pass}. */
@NullMarked
package hpcbudget.core.cycle;

import org.jspecify.annotations.NullMarked;
