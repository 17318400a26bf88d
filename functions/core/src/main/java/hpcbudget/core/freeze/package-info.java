/** Stopping a group by hand. */
@NullMarked
package hpcbudget.core.freeze;

import org.jspecify.annotations.NullMarked;
