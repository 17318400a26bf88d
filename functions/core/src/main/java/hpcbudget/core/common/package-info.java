/** Values that check themselves, dated rows, and the kinds of failure. It imports nothing else. */
@NullMarked
package hpcbudget.core.common;

import org.jspecify.annotations.NullMarked;
