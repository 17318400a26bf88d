/** The machines that EC2 bills, and the meter that divides their cost among jobs. */
@NullMarked
package hpcbudget.core.metering.machine;

import org.jspecify.annotations.NullMarked;
