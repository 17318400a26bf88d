/** Small values that check themselves, and the ways in which work can go wrong. */
@NullMarked
package hpcbudget.core.value;

import org.jspecify.annotations.NullMarked;
