/** Commands about balances and the month's accounts. */
@NullMarked
package hpcbudget.cli.command.ledger;

import org.jspecify.annotations.NullMarked;
