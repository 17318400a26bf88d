/** The doctor's checks of an AWS account. */
@NullMarked
package hpcbudget.aws.doctor;

import org.jspecify.annotations.NullMarked;
