/** Commands that give an order, which the next cycle carries out. */
@NullMarked
package hpcbudget.cli.command.order;

import org.jspecify.annotations.NullMarked;
