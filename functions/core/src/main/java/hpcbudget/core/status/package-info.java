/** What a cycle found, as it is stored and shown. */
@NullMarked
package hpcbudget.core.status;

import org.jspecify.annotations.NullMarked;
