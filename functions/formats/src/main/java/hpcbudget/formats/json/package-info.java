/** How single values are written in JSON, whether it is stored or printed. */
@NullMarked
package hpcbudget.formats.json;

import org.jspecify.annotations.NullMarked;
