/** The Lambda function's entry point, which is the only public Java interface. */
@NullMarked
package hpcbudget.aws;

import org.jspecify.annotations.NullMarked;
