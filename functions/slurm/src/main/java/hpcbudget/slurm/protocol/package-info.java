/** What is sent to the head-node script, and how its response is read. */
@NullMarked
package hpcbudget.slurm.protocol;

import org.jspecify.annotations.NullMarked;
