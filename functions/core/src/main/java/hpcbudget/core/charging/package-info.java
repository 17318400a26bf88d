/** Jobs, and what they cost in service units. */
@NullMarked
package hpcbudget.core.charging;

import org.jspecify.annotations.NullMarked;
