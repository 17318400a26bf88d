/** Groups, their budgets, and the orders that administrators give about them. */
@NullMarked
package hpcbudget.core.group;

import org.jspecify.annotations.NullMarked;
