/** The list of commands. A command only parses, calls a service and prints. */
@NullMarked
package hpcbudget.cli.command;

import org.jspecify.annotations.NullMarked;
