/** The web application: pages for people, and an API for programs, over the same services as the commands. */
@NullMarked
package hpcbudget.portal;

import org.jspecify.annotations.NullMarked;
