/** Tables from spreadsheets: budgets and bills. */
@NullMarked
package hpcbudget.formats.sheet;

import org.jspecify.annotations.NullMarked;
