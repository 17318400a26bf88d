/** What an administrator orders outside the configuration: boosts, freezes, and letting go of the cluster. */
@NullMarked
package hpcbudget.core.order;

import org.jspecify.annotations.NullMarked;
