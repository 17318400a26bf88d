/** What a cycle found, why jobs wait, and what users see on a login node. */
@NullMarked
package hpcbudget.core.report.status;

import org.jspecify.annotations.NullMarked;
