/** A budget for a period, released a few weeks ahead of the calendar. */
@NullMarked
package hpcbudget.core.policy.paced;

import org.jspecify.annotations.NullMarked;
