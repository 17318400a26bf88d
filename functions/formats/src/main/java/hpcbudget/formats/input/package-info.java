/** Files as people save them. */
@NullMarked
package hpcbudget.formats.input;

import org.jspecify.annotations.NullMarked;
