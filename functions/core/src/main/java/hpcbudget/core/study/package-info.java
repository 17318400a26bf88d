/** Spend against budget over time, for a live site or a replayed one. */
@NullMarked
package hpcbudget.core.study;

import org.jspecify.annotations.NullMarked;
