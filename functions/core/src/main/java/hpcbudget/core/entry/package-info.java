/** What people add to a balance, or take from it, by hand. */
@NullMarked
package hpcbudget.core.entry;

import org.jspecify.annotations.NullMarked;
