/** The commands about funds and their members. */
@NullMarked
package hpcbudget.cli.command.fund;

import org.jspecify.annotations.NullMarked;
