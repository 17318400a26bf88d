package hpcbudget.cli.command.setup;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.OperationsService;
import hpcbudget.core.report.status.CycleStatus;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = "Run one cycle: read the bill, decide, apply and mail.",
        footer = "%nExample: hpcbudget run --dry-run")
public final class RunCommand implements Callable<Integer> {
    @Option(names = "--dry-run", description = "Show what would change. Nothing is recorded, applied or sent.")
    private boolean dryRun;

    private final GlobalOptions global;

    public RunCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public Integer call() {
        Optional<Instant> at = global.at(dryRun);
        CycleStatus status = global.ask(OperationsService::new, service -> service.run(at, dryRun));
        if (at.filter(status.at()::isAfter).isPresent()) {
            global.printer()
                    .note("warning: a cycle has already run for " + status.at()
                            + ", so this one did too. Time never goes back.");
        }
        return global.printer().show(status);
    }
}
