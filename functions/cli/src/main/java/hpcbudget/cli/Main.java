package hpcbudget.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.cli.command.Commands;
import hpcbudget.cli.terminal.Console;
import hpcbudget.cli.terminal.StandardOutput;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import picocli.CommandLine.ExitCode;

/** Runs a command in this process. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        StandardOutput out = new StandardOutput();
        Console console = new Console(
                System.in,
                new PrintWriter(out, false, UTF_8),
                new PrintWriter(System.err, true, UTF_8),
                Path.of(""),
                System.getenv(),
                InstantSource.system());
        try {
            int status = Commands.execute(console, arguments);
            out.failure()
                    .ifPresent(reason -> console.err()
                            .println("error: the output could not be written (" + reason
                                    + "), so it is missing or cut short; whatever the command changed stands"));
            System.exit(status == ExitCode.OK && out.failure().isPresent() ? ExitCode.SOFTWARE : status);
        } catch (OutOfMemoryError e) {
            console.err()
                    .println(
                            "error: there is not enough memory for this much input; check that it is the right file, and if so set HPCBUDGET_JAVA_OPTIONS=-Xmx4g");
            System.exit(ExitCode.SOFTWARE);
        }
    }
}
