package hpcbudget.tests.lab;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.cli.command.Commands;
import hpcbudget.cli.terminal.Console;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A folder in which commands are run, in this process. */
public final class CliSandbox {
    private final Path folder;
    private final Map<String, String> environment;
    private final InstantSource clock;

    public CliSandbox(Path folder) {
        this(folder, Map.of());
    }

    public CliSandbox(Path folder, Map<String, String> environment) {
        this(folder, environment, InstantSource.system());
    }

    public CliSandbox(Path folder, Map<String, String> environment, InstantSource clock) {
        this.clock = clock;
        this.folder = folder;
        this.environment = environment;
    }

    public CliSandbox withClockAhead(Duration error) {
        return new CliSandbox(folder, environment, InstantSource.offset(clock, error));
    }

    public CliSandbox write(String name, String text) {
        Shell.write(folder.resolve(name), text);
        return this;
    }

    /** The arguments are split at spaces. */
    public Shell.Result run(String arguments) {
        return run(arguments, new byte[0]);
    }

    public Shell.Result run(List<String> arguments) {
        return run(arguments, new byte[0]);
    }

    public Shell.Result run(String arguments, byte[] input) {
        return run(List.of(arguments.split(" ", -1)), input);
    }

    private Shell.Result run(List<String> arguments, byte[] input) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Commands.execute(
                new Console(
                        new ByteArrayInputStream(input),
                        new PrintWriter(out),
                        new PrintWriter(err),
                        folder,
                        environment,
                        clock),
                arguments.toArray(String[]::new));
        return new Shell.Result(status, out.toString(), err.toString());
    }

    public JsonNode json(String arguments) {
        return JsonHttp.parse(run(arguments + " --json").output());
    }

    public List<Mail> mail() {
        try (Stream<Path> files = Files.list(folder.resolve("outbox"))) {
            return files.filter(file -> file.toString().endsWith(".eml"))
                    .sorted()
                    .map(Shell::read)
                    .map(Mail::parse)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
