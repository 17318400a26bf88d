package hpcbudget.cli.terminal;

import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;

/** Says how far long work has come, in a line every two seconds. Short work stays silent. */
public final class Progress {
    private static final Duration INTERVAL = Duration.ofSeconds(2);

    private final String what;
    private final Console console;
    private Instant due;

    public Progress(String what, Console console) {
        this.what = what;
        this.console = console;
        this.due = console.clock().instant().plus(INTERVAL);
    }

    public void report(Supplier<String> howFar) {
        Instant now = console.clock().instant();
        if (!now.isBefore(due)) {
            console.err().println(what + ": " + howFar.get());
            console.err().flush();
            due = now.plus(INTERVAL);
        }
    }
}
