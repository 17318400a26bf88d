/** A budget for a period, handed out a little ahead of the calendar. */
@NullMarked
package hpcbudget.core.paced;

import org.jspecify.annotations.NullMarked;
