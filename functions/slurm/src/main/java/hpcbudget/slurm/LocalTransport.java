package hpcbudget.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.core.common.UnavailableException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs the head-node script on this machine, with Slurm's commands from {@code PATH}. */
public final class LocalTransport implements Transport {
    private static final Duration PATIENCE = Duration.ofMinutes(8);

    private final Map<String, String> environment;

    /** The variables are added to this process's own. */
    public LocalTransport(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public byte[] run(Verb verb, byte[] request) {
        try {
            Path folder = Files.createTempDirectory("hpcbudget");
            try {
                return run(verb, request, folder);
            } finally {
                for (String name : List.of("script", "request", "answer", "errors")) {
                    Files.deleteIfExists(folder.resolve(name));
                }
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw new UnavailableException("The head-node script could not be run: " + e.getMessage() + ".", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnavailableException("The run was interrupted.", e);
        }
    }

    private byte[] run(Verb verb, byte[] request, Path folder) throws IOException, InterruptedException {
        Path answer = folder.resolve("answer");
        Path errors = folder.resolve("errors");
        ProcessBuilder builder = new ProcessBuilder(
                        "bash",
                        Files.writeString(folder.resolve("script"), Scripts.headNode())
                                .toString(),
                        verb.word())
                .redirectInput(Files.write(folder.resolve("request"), request).toFile())
                .redirectOutput(answer.toFile())
                .redirectError(errors.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
            process.destroy();
            throw new UnavailableException(
                    "The head-node script did not end within " + PATIENCE.toMinutes() + " minutes.");
        }
        if (process.exitValue() != 0) {
            throw Transport.scriptFailed(new String(Files.readAllBytes(errors), UTF_8));
        }
        return Files.readAllBytes(answer);
    }
}
