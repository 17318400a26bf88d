/** The commands. */
@NullMarked
package hpcbudget.cli.command;

import org.jspecify.annotations.NullMarked;
