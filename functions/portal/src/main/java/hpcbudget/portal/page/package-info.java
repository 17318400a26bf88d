/** The pages, one class for each. */
@NullMarked
package hpcbudget.portal.page;

import org.jspecify.annotations.NullMarked;
