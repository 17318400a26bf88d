package hpcbudget.core.mail;

import hpcbudget.core.group.Group;
import hpcbudget.core.value.EmailAddress;
import java.util.List;

/**
 * Who is written to.
 *
 * @param ownersWhileObserving whether owners hear about groups whose limits are not applied
 */
public record MailRules(EmailAddress from, EmailAddress admin, boolean ownersWhileObserving) {
    public List<EmailAddress> recipients(Group group) {
        return group.enforced() || ownersWhileObserving ? group.owners() : List.of();
    }

    /** For what somebody must hear: the administrator stands in for owners who are not written to. */
    public List<EmailAddress> recipientsOrAdmin(Group group) {
        return recipients(group).isEmpty() ? List.of(admin) : recipients(group);
    }
}
