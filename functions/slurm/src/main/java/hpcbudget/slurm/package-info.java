/** The head-node protocol: requests out, Slurm's text back in. */
@NullMarked
package hpcbudget.slurm;

import org.jspecify.annotations.NullMarked;
