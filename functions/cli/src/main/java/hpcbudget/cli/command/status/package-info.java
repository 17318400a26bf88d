/** Commands that show where things stand, and change nothing. */
@NullMarked
package hpcbudget.cli.command.status;

import org.jspecify.annotations.NullMarked;
