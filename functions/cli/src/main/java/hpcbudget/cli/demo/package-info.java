/** An invented site, on which the real cycle runs. */
@NullMarked
package hpcbudget.cli.demo;

import org.jspecify.annotations.NullMarked;
