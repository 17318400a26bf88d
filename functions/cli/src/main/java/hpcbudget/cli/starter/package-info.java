/** The files that {@code init} writes for a new site. */
@NullMarked
package hpcbudget.cli.starter;

import org.jspecify.annotations.NullMarked;
