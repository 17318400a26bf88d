package hpcbudget.cdk;

import java.util.Optional;

/**
 * The portal's part of CDK's context.
 *
 * @param provider the site's own; without one, the stack makes a Cognito user pool
 * @param url the site's own address for it, which the site maps to the stack's API
 */
record PortalOptions(Optional<Provider> provider, Optional<String> url) {
    /**
     * @param secretParameter the name of a SecureString in Parameter Store, or empty for a public client
     * @param verifiedDomains with commas between them
     */
    record Provider(String issuer, String clientId, String secretParameter, String verifiedDomains) {}

    static Optional<PortalOptions> from(Context context) {
        if (!context.isOn("portal")) {
            return Optional.empty();
        }
        Optional<String> issuer =
                context.get("portalIssuer", "https://\\S+", "the provider's issuer, which begins with https://");
        Optional<String> clientId =
                context.get("portalClientId", "\\S+", "the id under which the provider knows the portal");
        if (issuer.isPresent() != clientId.isPresent()) {
            throw new IllegalArgumentException(
                    "give both -c portalIssuer and -c portalClientId for your own provider, or neither for Cognito");
        }
        return Optional.of(new PortalOptions(
                issuer.map(address -> new Provider(
                        address,
                        clientId.orElseThrow(),
                        context.get(
                                        "portalSecretParameter",
                                        "(/[\\w.-]+)+",
                                        "the name of a parameter, as in /hpcbudget/portal-secret")
                                .orElse(""),
                        context.get("portalVerifiedDomains", "[\\w.-]+(,[\\w.-]+)*", "domains with commas between them")
                                .orElse(""))),
                context.get(
                        "portalUrl",
                        "https://[a-z0-9.-]+",
                        "an address with no path, as in https://budget.example.edu")));
    }
}
