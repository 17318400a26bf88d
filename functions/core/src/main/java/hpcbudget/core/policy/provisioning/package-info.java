/** Makes the accounts and associations that the sheets call for, and blocks members who have left. */
@NullMarked
package hpcbudget.core.policy.provisioning;

import org.jspecify.annotations.NullMarked;
