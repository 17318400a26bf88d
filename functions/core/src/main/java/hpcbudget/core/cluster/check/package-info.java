/** Finds the settings in Slurm that would defeat a limit or a charge. */
@NullMarked
package hpcbudget.core.cluster.check;

import org.jspecify.annotations.NullMarked;
