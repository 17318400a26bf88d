package hpcbudget.cli.site;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.app.portal.PortalSetup;
import hpcbudget.core.app.service.Actor;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.portal.Portal;
import hpcbudget.portal.PortalServer;
import hpcbudget.portal.http.Origin;
import hpcbudget.portal.signin.SignIn;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** Serves an installation's portal until the program is stopped. */
public final class Serving {
    public static final int USUAL_PORT = 8080;

    private Serving() {}

    /** Prepares the pages, and serves them.
     *
     * @param url where people reach it, if that is not the port itself
     * @param tell takes lines for whoever started it
     */
    public static void untilStopped(
            Supplier<Installation> open,
            InetSocketAddress address,
            Optional<String> url,
            Function<Origin, SignIn> signIn,
            Consumer<String> tell) {
        try (Installation site = open.get()) {
            new PortalSetup(site, new Actor.Administrator(site::caller)).preparePages();
        }
        Consumer<RuntimeException> log = failure -> tell.accept("error: "
                + (failure instanceof UnavailableException || failure instanceof BadInputException
                        ? failure.getMessage()
                        : Arrays.stream(failure.getStackTrace())
                                .map(Object::toString)
                                .collect(joining("\n  at ", failure + "\n  at ", ""))));
        try (ServedSite site = new ServedSite(open, log);
                PortalServer server = new PortalServer(address)) {
            Origin origin = new Origin(url.orElse("http://127.0.0.1:" + server.port()));
            server.start(new Portal(site, origin, signIn.apply(origin), log)::answer);
            tell.accept("The portal is at " + origin.url() + ". Stop it with Ctrl-C.");
            new CountDownLatch(1).await();
        } catch (IOException e) {
            throw new BadInputException("--port: " + address.getHostString() + ":" + address.getPort()
                    + " cannot be used (" + e.getMessage() + "); choose another port");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    public static InetSocketAddress address(String host, int port) {
        if (port < 0 || port > 65_535) {
            throw new BadInputException("--port: give a number up to 65535, or 0 for any that is free");
        }
        return new InetSocketAddress(host, port);
    }
}
