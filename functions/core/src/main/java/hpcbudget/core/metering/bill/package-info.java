/** The bill, and how it becomes each group's spend. */
@NullMarked
package hpcbudget.core.metering.bill;

import org.jspecify.annotations.NullMarked;
