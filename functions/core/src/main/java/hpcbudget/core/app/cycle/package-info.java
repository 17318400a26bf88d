/** The steps of the control cycle. */
@NullMarked
package hpcbudget.core.app.cycle;

import org.jspecify.annotations.NullMarked;
