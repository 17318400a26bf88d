/** The weekly core limit, which falls in proportion to last week's overspend. */
@NullMarked
package hpcbudget.core.policy.corelimit;

import org.jspecify.annotations.NullMarked;
