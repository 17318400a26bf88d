/** The port to the store. Only repositories use it. */
@NullMarked
package hpcbudget.core.store;

import org.jspecify.annotations.NullMarked;
