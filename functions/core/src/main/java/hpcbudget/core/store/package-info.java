/** The port to what is remembered between cycles. */
@NullMarked
package hpcbudget.core.store;

import org.jspecify.annotations.NullMarked;
