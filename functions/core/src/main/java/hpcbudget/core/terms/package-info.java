/** Terms that change over time, without changing the past. */
@NullMarked
package hpcbudget.core.terms;

import org.jspecify.annotations.NullMarked;
