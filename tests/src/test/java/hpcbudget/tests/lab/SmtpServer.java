package hpcbudget.tests.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A real mail server on loopback. Its certificate is for 127.0.0.1, and is signed by nobody. */
public final class SmtpServer implements AutoCloseable {
    private final Path folder = Shell.newFolder();
    private final Ports ports = Ports.claim();
    private final Process process;

    /** The security is as in the configuration. */
    public SmtpServer(String security) throws IOException {
        Shell.run(
                        folder,
                        Map.of(),
                        "",
                        List.of(
                                "sh",
                                "-c",
                                "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
                                        + " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"))
                .output();
        process = new ProcessBuilder(
                        "/usr/bin/python3",
                        Shell.ROOT.resolve("tests/lab/smtp_server.py").toString(),
                        String.valueOf(port()),
                        security)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        await().atMost(Duration.ofSeconds(30)).until(() -> Files.exists(folder.resolve("ready")) || !process.isAlive());
        assertThat(process.isAlive()).as(Shell.read(folder.resolve("log"))).isTrue();
    }

    public int port() {
        return ports.base() + 1;
    }

    /** As if its certificate had been added to Java's trust store. */
    public SSLContext trust() throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        try (InputStream in = Files.newInputStream(folder.resolve("cert.pem"))) {
            store.setCertificateEntry(
                    "server", CertificateFactory.getInstance("X.509").generateCertificate(in));
        }
        TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        managers.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, managers.getTrustManagers(), null);
        return context;
    }

    public List<Mail> mail() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".eml"))
                    .map(Shell::read)
                    .map(Mail::parse)
                    .toList();
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        ports.close();
        Shell.delete(folder);
    }
}
