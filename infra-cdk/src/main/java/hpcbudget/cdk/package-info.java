/** The stack. */
@NullMarked
package hpcbudget.cdk;

import org.jspecify.annotations.NullMarked;
