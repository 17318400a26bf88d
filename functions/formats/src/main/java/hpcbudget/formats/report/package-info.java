/** What spreadsheets and queries read: CSV and xlsx. */
@NullMarked
package hpcbudget.formats.report;

import org.jspecify.annotations.NullMarked;
