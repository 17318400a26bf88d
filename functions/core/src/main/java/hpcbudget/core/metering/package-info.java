/** What was used, and what it cost. Here are the marks that say which derived records are still valid. */
@NullMarked
package hpcbudget.core.metering;

import org.jspecify.annotations.NullMarked;
