package hpcbudget.cli.command.portal;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.app.access.Credential;
import hpcbudget.core.app.portal.CredentialService;
import hpcbudget.core.app.portal.PortalSetup;
import hpcbudget.core.app.service.Actor;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.formats.api.PortalJson;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "token",
        description = "Print an API token that acts with one person's roles.",
        footer = "%nExample: hpcbudget token ada@example.edu --days 30")
public final class TokenCommand implements Runnable {
    @Parameters(paramLabel = "ADDRESS", description = "The person's mail address.")
    private String address = "";

    @Option(names = "--days", description = "How long it lasts. Default: 90.")
    private int days = CredentialService.USUAL_TOKEN_DAYS;

    @Option(names = "--list", description = "List the person's tokens, and make none.")
    private boolean list;

    @Option(names = "--revoke", paramLabel = "ID", description = "Revoke one of them, and make none.")
    private @Nullable String revoke;

    private final GlobalOptions global;

    public TokenCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        EmailAddress person = person();
        try (Installation site = global.site()) {
            CredentialService credentials = site.credentials();
            if (revoke != null) {
                Credential token = credentials.revokeToken(person, revoke);
                global.printer().print(PortalJson.Token.of(token, null), () -> "Revoked " + token.id() + ".");
            } else if (list) {
                print(credentials.tokens(person));
            } else {
                if (!new PortalSetup(site, new Actor.Administrator(site::caller)).hasRole(person)) {
                    global.printer()
                            .note(
                                    person
                                            + " has no role yet, so the token shows no group until the sheets or the configuration name that address.");
                }
                CredentialService.Issued issued = credentials.token(person, "made by " + site.caller(), days);
                global.printer().print(PortalJson.Token.of(issued.credential(), issued.secret()), issued::secret);
            }
        }
    }

    private void print(List<Credential> tokens) {
        TextTable table = new TextTable("Id", "For", "Expires");
        tokens.forEach(token -> table.add(token.id(), token.label(), token.expires()));
        global.printer()
                .print(
                        new PortalJson.Tokens(tokens.stream()
                                .map(token -> PortalJson.Token.of(token, null))
                                .toList()),
                        () -> tokens.isEmpty() ? address + " has no token." : table.toString());
    }

    private EmailAddress person() {
        try {
            return new EmailAddress(address);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(String.valueOf(e.getMessage()));
        }
    }
}
