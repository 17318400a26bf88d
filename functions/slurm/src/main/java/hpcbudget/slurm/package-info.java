/** The head node, the script that runs on it, and the ways to reach it. */
@NullMarked
package hpcbudget.slurm;

import org.jspecify.annotations.NullMarked;
