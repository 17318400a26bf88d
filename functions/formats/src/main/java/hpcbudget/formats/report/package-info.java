/** What programs and spreadsheets read: JSON and CSV. */
@NullMarked
package hpcbudget.formats.report;

import org.jspecify.annotations.NullMarked;
