/** The entries that people make to balances: adjustments, transfers and refunds. */
@NullMarked
package hpcbudget.core.ledger;

import org.jspecify.annotations.NullMarked;
