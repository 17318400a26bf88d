/** The options that every command takes, and how results are printed. */
@NullMarked
package hpcbudget.cli.terminal;

import org.jspecify.annotations.NullMarked;
