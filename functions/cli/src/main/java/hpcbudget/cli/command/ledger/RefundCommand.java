package hpcbudget.cli.command.ledger;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.common.BadInputException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "refund",
        description =
                "Give back what a job was charged, or every job that ran during an outage. Only finished attempts count, each once.",
        footer =
                "%nExample: hpcbudget refund --from 2025-03-04T10:00:00Z --to 2025-03-04T12:00:00Z --reason \"file system down\"")
public final class RefundCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "JOBID", description = "A job, an array or one of its tasks.")
    private @Nullable String job;

    @Option(
            names = "--from",
            paramLabel = "INSTANT",
            description = "The outage's start. With a job, which use of a reused id is meant.")
    private @Nullable Instant from;

    @Option(names = "--to", paramLabel = "INSTANT", description = "The outage's end.")
    private @Nullable Instant to;

    @Mixin
    private EntryOptions options = new EntryOptions();

    private final GlobalOptions global;

    public RefundCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        if ((from == null) != (to == null) || (job == null && from == null) || (from != null && from.isAfter(to))) {
            throw new BadInputException("name a job, or an outage with --from and a later --to");
        }
        options.enter(global, (service, request) -> service.refund(request, job, from, to));
    }
}
