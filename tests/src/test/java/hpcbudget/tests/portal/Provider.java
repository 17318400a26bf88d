package hpcbudget.tests.portal;

import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Map;
import no.nav.security.mock.oauth2.MockOAuth2Server;
import no.nav.security.mock.oauth2.OAuth2Config;

/** An OpenID Connect server on loopback. Its sign-in page asks which claims the ID token is to have. */
final class Provider implements AutoCloseable {
    private final MockOAuth2Server server;

    Provider(Path folder) throws IOException {
        Path page = folder.resolve("login.html");
        Shell.write(
                page,
                "<!doctype html><title>Provider</title><form method=post><input name=username><input name=claims><button>Sign in</button></form>");
        server = new MockOAuth2Server(new OAuth2Config(true, page.toString()));
        server.start(InetAddress.getLoopbackAddress(), 0);
    }

    /** To a browser, this is another site than the portal's 127.0.0.1. */
    String issuer() {
        return "http://localhost:" + server.baseUrl().port() + "/university";
    }

    /** The lines that end the configuration's portal section. */
    String yaml() {
        return "  signIn: {issuer: \"" + issuer() + "\", clientId: hpcbudget, verifiedDomains: [staff.example.org]}\n";
    }

    static Map<String, Object> verified(String name) {
        return Map.of("email", name + "@example.org", "email_verified", true);
    }

    @Override
    public void close() {
        server.shutdown();
    }
}
