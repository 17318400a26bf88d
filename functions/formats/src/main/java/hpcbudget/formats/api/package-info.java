/** The JSON that is promised to other programs: what commands print, and what the function takes and returns. */
@NullMarked
package hpcbudget.formats.api;

import org.jspecify.annotations.NullMarked;
