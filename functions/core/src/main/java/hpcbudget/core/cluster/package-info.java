/** What Slurm holds, what can be changed in it, and the port to the head node. */
@NullMarked
package hpcbudget.core.cluster;

import org.jspecify.annotations.NullMarked;
