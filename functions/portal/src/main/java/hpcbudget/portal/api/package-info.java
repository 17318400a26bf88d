/** The routes of the API. The forms of the pages are made from the same changes. */
@NullMarked
package hpcbudget.portal.api;

import org.jspecify.annotations.NullMarked;
