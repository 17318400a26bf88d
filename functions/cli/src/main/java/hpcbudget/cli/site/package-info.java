/** Where a command does its work: on this machine, or in a deployed stack. */
@NullMarked
package hpcbudget.cli.site;

import org.jspecify.annotations.NullMarked;
