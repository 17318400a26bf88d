/** The port to Slurm, and what is known about it. */
@NullMarked
package hpcbudget.core.cluster;

import org.jspecify.annotations.NullMarked;
