/** The ports on one machine, with no AWS. */
@NullMarked
package hpcbudget.cli.embedded;

import org.jspecify.annotations.NullMarked;
