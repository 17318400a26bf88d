/** Commands that set a site up, run it and move it. */
@NullMarked
package hpcbudget.cli.command.setup;

import org.jspecify.annotations.NullMarked;
