/** Funds: money with dates and a code, and how each day's cost is drawn from it. Nothing of a balance is stored. */
@NullMarked
package hpcbudget.core.ledger.fund;

import org.jspecify.annotations.NullMarked;
