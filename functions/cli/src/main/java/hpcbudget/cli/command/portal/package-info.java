/** The commands that serve the portal and issue its tokens. */
@NullMarked
package hpcbudget.cli.command.portal;

import org.jspecify.annotations.NullMarked;
