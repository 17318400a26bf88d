/** Reads a table that a person saved, as text or as a workbook, whatever it is about. Start at {@link TableLayout}. */
@NullMarked
package hpcbudget.formats.table;

import org.jspecify.annotations.NullMarked;
