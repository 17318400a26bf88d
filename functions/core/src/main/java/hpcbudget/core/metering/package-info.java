/** What was used, and what it cost. Here is the mark that the bill and the jobs share. */
@NullMarked
package hpcbudget.core.metering;

import org.jspecify.annotations.NullMarked;
