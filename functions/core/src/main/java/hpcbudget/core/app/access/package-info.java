/** Who may use the portal and its API: roles, sessions and tokens, and where they are kept. */
@NullMarked
package hpcbudget.core.app.access;

import org.jspecify.annotations.NullMarked;
