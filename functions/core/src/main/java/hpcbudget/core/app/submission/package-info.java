/** What people submit through the portal for a cycle to carry out, and their requests for more money. */
@NullMarked
package hpcbudget.core.app.submission;

import org.jspecify.annotations.NullMarked;
