/** A deployed stack: its function, and its configuration in the bucket. */
@NullMarked
package hpcbudget.aws.stack;

import org.jspecify.annotations.NullMarked;
