/**
 * The services behind the portal: those that answer it from prepared records, and the steps of a cycle that serve it.
 */
@NullMarked
package hpcbudget.core.app.portal;

import org.jspecify.annotations.NullMarked;
