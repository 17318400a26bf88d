package hpcbudget.portal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import hpcbudget.portal.http.Request;
import hpcbudget.portal.http.Response;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Serves the portal over plain HTTP, for loopback or for a proxy that adds TLS. */
public final class PortalServer implements AutoCloseable {
    private final HttpServer server;
    private final ExecutorService threads = Executors.newFixedThreadPool(16);

    /** Takes the port, which may be 0 for any that is free. */
    public PortalServer(InetSocketAddress address) throws IOException {
        // A client that stalls would otherwise keep a thread for good.
        System.setProperty("sun.net.httpserver.maxReqTime", "20");
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(address, 0);
        server.setExecutor(threads);
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public void start(Function<Request, Response> portal) {
        server.createContext("/", exchange -> {
            try (exchange) {
                send(portal.apply(read(exchange)), exchange);
            }
        });
        server.start();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }

    private static Request read(HttpExchange exchange) throws IOException {
        Map<String, String> headers = new HashMap<>();
        exchange.getRequestHeaders()
                .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), String.join("; ", values)));
        URI address = exchange.getRequestURI();
        return new Request(
                exchange.getRequestMethod(),
                requireNonNullElse(address.getPath(), ""),
                requireNonNullElse(address.getRawQuery(), ""),
                headers,
                new String(exchange.getRequestBody().readNBytes(Request.MAX_BODY_BYTES + 1), UTF_8));
    }

    private static void send(Response response, HttpExchange exchange) throws IOException {
        response.headers().forEach(exchange.getResponseHeaders()::set);
        response.cookies().forEach(cookie -> exchange.getResponseHeaders().add("set-cookie", cookie));
        boolean empty =
                response.body().length == 0 || exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(response.status(), empty ? -1 : response.body().length);
        if (!empty) {
            exchange.getResponseBody().write(response.body());
        }
    }
}
