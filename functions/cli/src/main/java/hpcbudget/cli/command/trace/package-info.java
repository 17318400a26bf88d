/** Commands that work on a file of jobs, and need no store. */
@NullMarked
package hpcbudget.cli.command.trace;

import org.jspecify.annotations.NullMarked;
