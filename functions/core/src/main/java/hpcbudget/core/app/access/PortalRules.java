package hpcbudget.core.app.access;

import hpcbudget.core.common.EmailAddress;
import java.util.List;
import java.util.Optional;

/**
 * The site's choices for its portal.
 *
 * @param url where people reach it
 */
public record PortalRules(
        List<EmailAddress> administrators,
        List<EmailAddress> finance,
        Optional<String> url,
        Optional<Provider> provider) {
    /** The OpenID Connect provider through which people sign in. */
    public record Provider(String issuer, String clientId, List<String> verifiedDomains) {}
}
