package hpcbudget.cli.terminal;

import hpcbudget.core.app.service.Reason;
import picocli.CommandLine.Option;

/** The reason that a command must be given before it changes anything. */
public final class ReasonOption {
    @Option(names = "--reason", required = true, description = "Why, for the record.")
    private String reason = "";

    public Reason value() {
        return new Reason(reason);
    }
}
