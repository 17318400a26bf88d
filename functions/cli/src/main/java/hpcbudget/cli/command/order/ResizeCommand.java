package hpcbudget.cli.command.order;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.OperationsService;
import java.time.Instant;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(name = "resize", description = "Work with the cluster's ceiling.")
public final class ResizeCommand {
    private final GlobalOptions global;

    public ResizeCommand(GlobalOptions global) {
        this.global = global;
    }

    @Command(
            name = "reset",
            description =
                    "Lift what quota errors have lowered, release the jobs that were held, and reopen what the termination policy closed.",
            footer = "%nExample: hpcbudget resize reset --stack hpcbudget-lab")
    int reset() {
        Optional<Instant> at = global.at(false);
        return global.printer().show(global.ask(OperationsService::new, service -> service.resetResizing(at)));
    }
}
