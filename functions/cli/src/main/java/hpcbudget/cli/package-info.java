/** The command line's entry point. */
@NullMarked
package hpcbudget.cli;

import org.jspecify.annotations.NullMarked;
