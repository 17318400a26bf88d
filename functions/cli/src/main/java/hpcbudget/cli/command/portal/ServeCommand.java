package hpcbudget.cli.command.portal;

import hpcbudget.cli.site.Serving;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.access.PortalRules;
import hpcbudget.core.common.BadInputException;
import hpcbudget.portal.signin.OpenIdSignIn;
import hpcbudget.portal.signin.SignIn;
import java.net.InetSocketAddress;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Serve the portal and its API, on loopback unless told otherwise.",
        footer = "%nExample: hpcbudget serve --port 8080")
public final class ServeCommand implements Runnable {
    private static final String SECRET = "HPCBUDGET_CLIENT_SECRET";

    @Option(names = "--port", description = "Default: 8080.")
    private int port = Serving.USUAL_PORT;

    @Option(
            names = "--listen",
            paramLabel = "ADDRESS",
            description = "For a proxy on another machine, which adds TLS. Default: 127.0.0.1.")
    private String host = "127.0.0.1";

    private final GlobalOptions global;

    public ServeCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        Optional<PortalRules> rules = global.configuration().settings().portal();
        Optional<String> url = rules.flatMap(PortalRules::url);
        InetSocketAddress address = Serving.address(host, port);
        if (address.isUnresolved()
                || (!address.getAddress().isLoopbackAddress()
                        && url.filter(text -> text.startsWith("https://")).isEmpty())) {
            throw new BadInputException(
                    "--listen: " + host
                            + " is not loopback, where sessions would travel unencrypted; put a proxy with TLS in front, and give its https address as portal.url");
        }
        Serving.untilStopped(
                global::site,
                address,
                url,
                origin -> rules.flatMap(PortalRules::provider)
                        .<SignIn>map(provider -> new OpenIdSignIn(
                                new OpenIdSignIn.Client(
                                        provider.issuer(),
                                        provider.clientId(),
                                        Optional.ofNullable(
                                                global.console().environment().get(SECRET)),
                                        provider.verifiedDomains()),
                                origin))
                        .orElse(SignIn.NONE),
                global.printer()::note);
    }
}
