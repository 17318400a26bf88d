/** One cycle: observe, record, decide, apply, verify, notify. */
@NullMarked
package hpcbudget.core.cycle;

import org.jspecify.annotations.NullMarked;
