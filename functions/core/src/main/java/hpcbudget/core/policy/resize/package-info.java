/** The ceiling on the cluster's size, and when its machines shut down. */
@NullMarked
package hpcbudget.core.policy.resize;

import org.jspecify.annotations.NullMarked;
