package hpcbudget.core.group;

import hpcbudget.core.common.EmailAddress;
import java.util.Optional;

/**
 * One row of the sheet of members.
 *
 * @param email by which they sign in to the portal
 */
public record Member(Membership membership, Optional<EmailAddress> email) {}
