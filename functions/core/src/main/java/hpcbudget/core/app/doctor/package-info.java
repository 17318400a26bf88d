/** The checks that are made before enforcing, and the draft of rates. */
@NullMarked
package hpcbudget.core.app.doctor;

import org.jspecify.annotations.NullMarked;
