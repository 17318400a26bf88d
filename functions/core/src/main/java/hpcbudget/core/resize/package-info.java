/** A ceiling on the cluster's machines, and the tidying of idle ones. */
@NullMarked
package hpcbudget.core.resize;

import org.jspecify.annotations.NullMarked;
