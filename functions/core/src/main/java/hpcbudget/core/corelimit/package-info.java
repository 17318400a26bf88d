/** The weekly core limit: a group that overspent gets fewer cores, in proportion. */
@NullMarked
package hpcbudget.core.corelimit;

import org.jspecify.annotations.NullMarked;
