/** Describes instances and their volumes, and reads Spot prices, for the meter. */
@NullMarked
package hpcbudget.aws.ec2;

import org.jspecify.annotations.NullMarked;
