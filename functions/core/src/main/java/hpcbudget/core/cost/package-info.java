/** The bill: reading it, keeping it, and saying whose it is. */
@NullMarked
package hpcbudget.core.cost;

import org.jspecify.annotations.NullMarked;
