/** The blocks that pages are made of, each with its template. */
@NullMarked
package hpcbudget.portal.html;

import org.jspecify.annotations.NullMarked;
