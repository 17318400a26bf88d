/** A month's cost, by who pays it. */
@NullMarked
package hpcbudget.core.finance;

import org.jspecify.annotations.NullMarked;
