/** Reads what a job asks for from an sbatch script. */
@NullMarked
package hpcbudget.slurm.sbatch;

import org.jspecify.annotations.NullMarked;
