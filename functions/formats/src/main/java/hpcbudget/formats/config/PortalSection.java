package hpcbudget.formats.config;

import hpcbudget.core.app.access.PortalRules;
import hpcbudget.core.common.EmailAddress;
import java.util.List;
import java.util.Optional;

record PortalSection(
        @Key("Who may do everything in the portal, besides mail.admin.")
        List<EmailAddress> administrators,

        @Key("Who may see every group's money and the audit, and close a month.")
        List<EmailAddress> finance,

        @Key(
                value = "Where people reach the portal. Mail links to it.",
                pattern = "https://[a-z0-9.-]+(:\\d+)?|http://(127\\.0\\.0\\.1|localhost):\\d+",
                mismatch = "is not an https address with no path; write one such as https://budget.example.edu")
        Optional<String> url,

        @Key("The OpenID Connect provider for hpcbudget serve. A stack takes its own from CDK's context.")
        Optional<SignInSection> signIn) {
    record SignInSection(
            @Key(
                    value = "The provider's issuer.",
                    pattern = "https://\\S+|http://(127\\.0\\.0\\.1|localhost):\\S+",
                    mismatch = "is not an https address; copy the issuer from the provider's openid-configuration")
            String issuer,

            @Key("The id under which it knows the portal. A secret goes in the variable HPCBUDGET_CLIENT_SECRET.")
            String clientId,

            @Key("Domains whose addresses the provider itself gives out, if it sends no email_verified.")
            List<String> verifiedDomains) {}

    PortalRules toRules() {
        return new PortalRules(
                administrators,
                finance,
                url,
                signIn.map(section ->
                        new PortalRules.Provider(section.issuer(), section.clientId(), section.verifiedDomains())));
    }
}
