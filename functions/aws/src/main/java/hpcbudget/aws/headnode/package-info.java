/** Reaches the head node through SSM. */
@NullMarked
package hpcbudget.aws.headnode;

import org.jspecify.annotations.NullMarked;
