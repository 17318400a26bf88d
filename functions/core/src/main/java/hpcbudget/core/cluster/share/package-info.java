/** Divides each limit among the clusters of a site, so that what is allowed once cannot be spent on each. */
@NullMarked
package hpcbudget.core.cluster.share;

import org.jspecify.annotations.NullMarked;
