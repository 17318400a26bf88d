/** The portal's own function: its site, and API Gateway's events. */
@NullMarked
package hpcbudget.aws.portal;

import org.jspecify.annotations.NullMarked;
