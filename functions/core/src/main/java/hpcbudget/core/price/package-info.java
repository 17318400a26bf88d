/** What a core costs. */
@NullMarked
package hpcbudget.core.price;

import org.jspecify.annotations.NullMarked;
