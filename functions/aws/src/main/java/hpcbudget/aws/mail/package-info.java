/** Sends mail through SES. */
@NullMarked
package hpcbudget.aws.mail;

import org.jspecify.annotations.NullMarked;
