/** How each policy is put into words, for status, mail and the login node. */
@NullMarked
package hpcbudget.core.report.view;

import org.jspecify.annotations.NullMarked;
