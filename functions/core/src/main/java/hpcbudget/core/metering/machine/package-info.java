/** The record of the machines that EC2 bills. */
@NullMarked
package hpcbudget.core.metering.machine;

import org.jspecify.annotations.NullMarked;
