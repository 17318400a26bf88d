package hpcbudget.core.report.mail;

import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.group.Group;
import java.util.List;
import java.util.Optional;

/**
 * Who is written to.
 *
 * @param ownersWhileObserving whether owners hear about groups whose limits are not applied
 * @param alerts whether they hear of trouble between the weekly mails
 * @param userDomain where a user's login name is a mail address, if anywhere
 */
public record MailRules(
        EmailAddress from,
        EmailAddress admin,
        boolean ownersWhileObserving,
        Optional<String> userDomain,
        boolean alerts) {
    public Optional<EmailAddress> addressOf(String user) {
        return userDomain
                .filter(domain -> user.matches("[\\w-]{1,32}(\\.[\\w-]{1,32})?"))
                .map(domain -> new EmailAddress(user + "@" + domain));
    }

    public List<EmailAddress> recipients(Group group) {
        return group.enforced() || ownersWhileObserving ? group.owners() : List.of();
    }

    /** For what somebody must hear: the administrator stands in for owners who are not written to. */
    public List<EmailAddress> recipientsOrAdmin(Group group) {
        return recipients(group).isEmpty() ? List.of(admin) : recipients(group);
    }
}
