/** Reads and writes the records that no lower package owns, and gives access to every repository. */
@NullMarked
package hpcbudget.core.app.repository;

import org.jspecify.annotations.NullMarked;
