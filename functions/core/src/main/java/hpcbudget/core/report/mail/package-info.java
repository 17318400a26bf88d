/** What people are told by mail, before it is laid out. */
@NullMarked
package hpcbudget.core.report.mail;

import org.jspecify.annotations.NullMarked;
