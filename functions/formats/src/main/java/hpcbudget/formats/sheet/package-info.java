/** The tables that people supply: budgets, costs and earlier history. */
@NullMarked
package hpcbudget.formats.sheet;

import org.jspecify.annotations.NullMarked;
