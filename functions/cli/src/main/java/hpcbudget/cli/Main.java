package hpcbudget.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.cli.command.Commands;
import hpcbudget.cli.terminal.Console;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.InstantSource;

/** Runs a command in this process. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Console console = new Console(
                System.in,
                new PrintWriter(System.out, false, UTF_8),
                new PrintWriter(System.err, true, UTF_8),
                Path.of(""),
                System.getenv(),
                InstantSource.system());
        try {
            System.exit(Commands.execute(console, arguments));
        } catch (OutOfMemoryError e) {
            console.err()
                    .println(
                            "error: there is not enough memory for this much input; check that it is the right file, and if so set HPCBUDGET_JAVA_OPTIONS=-Xmx4g");
            System.exit(1);
        }
    }
}
