package hpcbudget.cdk;

import java.util.Optional;
import software.constructs.Node;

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

    static Optional<PortalOptions> from(Node context) {
        if (!value(context, "portal", "true|false", "true or false")
                .map(Boolean::parseBoolean)
                .orElse(false)) {
            return Optional.empty();
        }
        Optional<String> issuer =
                value(context, "portalIssuer", "https://\\S+", "the provider's issuer, which begins with https://");
        Optional<String> clientId =
                value(context, "portalClientId", "\\S+", "the id under which the provider knows the portal");
        if (issuer.isPresent() != clientId.isPresent()) {
            throw new IllegalArgumentException(
                    "give both -c portalIssuer and -c portalClientId for your own provider, or neither for Cognito");
        }
        return Optional.of(new PortalOptions(
                issuer.map(address -> new Provider(
                        address,
                        clientId.orElseThrow(),
                        value(
                                        context,
                                        "portalSecretParameter",
                                        "(/[\\w.-]+)+",
                                        "the name of a parameter, as in /hpcbudget/portal-secret")
                                .orElse(""),
                        value(
                                        context,
                                        "portalVerifiedDomains",
                                        "[\\w.-]+(,[\\w.-]+)*",
                                        "domains with commas between them")
                                .orElse(""))),
                value(
                        context,
                        "portalUrl",
                        "https://[a-z0-9.-]+",
                        "an address with no path, as in https://budget.example.edu")));
    }

    private static Optional<String> value(Node context, String key, String form, String wanted) {
        Optional<String> value = Optional.ofNullable(context.tryGetContext(key)).map(Object::toString);
        if (value.filter(text -> !text.matches(form)).isPresent()) {
            throw new IllegalArgumentException("-c " + key + "=" + value.get() + ": give " + wanted);
        }
        return value;
    }
}
