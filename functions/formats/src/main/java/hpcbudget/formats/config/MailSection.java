package hpcbudget.formats.config;

import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.report.mail.MailRules;
import java.util.Optional;

record MailSection(
        @Key("The sender.") EmailAddress from,
        @Key("The administrator.") EmailAddress admin,

        @Key(value = "The folder for .eml files. A stack uses SES.", orElse = OUTBOX)
        String outbox,

        @Key("A mail server to send through, in place of the outbox. Not in a stack.")
        Optional<SmtpSection> smtp,

        @Key("Write to owners of groups that are only observed.")
        boolean ownersWhileObserving,

        @Key(
                value = "Where USER@domain reaches a cluster's user.",
                pattern = "[a-zA-Z0-9-]{1,40}(\\.[a-zA-Z0-9-]{1,30}){1,4}",
                mismatch = "is not a domain; write one such as example.org")
        Optional<String> userDomain,

        @Key(value = "Warn owners between the weekly mails. Freezes and boosts are mailed either way.", orElse = "true")
        boolean alerts) {
    static final String OUTBOX = "outbox";

    MailRules toRules() {
        return new MailRules(from, admin, ownersWhileObserving, userDomain, alerts);
    }
}
