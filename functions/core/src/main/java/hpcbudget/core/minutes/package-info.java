/** A balance as a limit on minutes in Slurm. */
@NullMarked
package hpcbudget.core.minutes;

import org.jspecify.annotations.NullMarked;
