/** Brings Slurm to the values that policies propose, and remembers what it held before. */
@NullMarked
package hpcbudget.core.cluster.reconcile;

import org.jspecify.annotations.NullMarked;
