/** Makes Slurm hold what the policies propose, and proves that it does. */
@NullMarked
package hpcbudget.core.reconcile;

import org.jspecify.annotations.NullMarked;
