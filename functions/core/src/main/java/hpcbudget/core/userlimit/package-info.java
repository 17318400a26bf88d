/** Caps on single users. */
@NullMarked
package hpcbudget.core.userlimit;

import org.jspecify.annotations.NullMarked;
