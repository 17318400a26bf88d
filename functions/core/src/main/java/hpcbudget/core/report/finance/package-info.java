/** The chargeback, and the report of spend against budget. */
@NullMarked
package hpcbudget.core.report.finance;

import org.jspecify.annotations.NullMarked;
