package hpcbudget.tests.lab;

import static java.util.Objects.requireNonNull;
import static org.awaitility.Awaitility.await;

import hpcbudget.aws.client.Clients;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.testcontainers.localstack.LocalStackContainer;

/** DynamoDB, S3, SES and EC2: LocalStack where a local Docker engine runs, and moto where none does. One serves the whole test run. */
public final class Emulator {
    private static Emulator shared;

    private final URI endpoint;

    private Emulator(URI endpoint) {
        this.endpoint = endpoint;
    }

    public static synchronized Emulator shared() {
        if (shared == null) {
            String choice = System.getenv().getOrDefault("HPCBUDGET_EMULATOR", dockerRuns() ? "localstack" : "moto");
            shared = choice.equals("localstack") ? localStack() : moto();
        }
        return shared;
    }

    public URI endpoint() {
        return endpoint;
    }

    public Clients clients() {
        return new Clients(Optional.of(endpoint));
    }

    private static boolean dockerRuns() {
        return Files.exists(Path.of("/var/run/docker.sock"))
                && Shell.run(Shell.ROOT, Map.of(), "", List.of("sh", "-c", "timeout 10 docker info"))
                                .status()
                        == 0;
    }

    private static Emulator localStack() {
        LocalStackContainer container =
                new LocalStackContainer("localstack/localstack:4.4").withServices("dynamodb", "s3", "ses", "ec2");
        container.start();
        return new Emulator(container.getEndpoint());
    }

    private static Emulator moto() {
        String python = requireNonNull(
                System.getenv("HPCBUDGET_MOTO_PYTHON"),
                "HPCBUDGET_MOTO_PYTHON is not set; scripts/install-test-tools prints its value");
        Ports ports = Ports.claim();
        int port = ports.base() + 1;
        try {
            Process moto = new ProcessBuilder(
                            python,
                            Shell.ROOT.resolve("tests/lab/serial_moto.py").toString(),
                            String.valueOf(port))
                    .redirectErrorStream(true)
                    .redirectOutput(Shell.ROOT
                            .resolve("tests/target/moto-" + port + ".log")
                            .toFile())
                    .start();
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                moto.destroy();
                ports.close();
            }));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        URI endpoint = URI.create("http://127.0.0.1:" + port);
        await().atMost(Duration.ofSeconds(60))
                .ignoreExceptions()
                .until(() -> JsonHttp.send(HttpRequest.newBuilder(endpoint.resolve("/moto-api/")))
                                .statusCode()
                        == 200);
        return new Emulator(endpoint);
    }
}
