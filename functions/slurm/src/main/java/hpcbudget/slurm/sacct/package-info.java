/** The output of {@code sacct}, as people really produce it. */
@NullMarked
package hpcbudget.slurm.sacct;

import org.jspecify.annotations.NullMarked;
