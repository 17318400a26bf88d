/** Who has a budget, and how much. */
@NullMarked
package hpcbudget.core.group;

import org.jspecify.annotations.NullMarked;
