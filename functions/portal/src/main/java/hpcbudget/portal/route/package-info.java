/** What a route is, what it is called with, and its description in OpenAPI. */
@NullMarked
package hpcbudget.portal.route;

import org.jspecify.annotations.NullMarked;
