package hpcbudget.cli.command.order;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.OrderService;
import hpcbudget.core.report.status.CycleStatus;
import picocli.CommandLine.Command;

@Command(
        name = "release",
        description = "Restore everything in Slurm that hpcbudget changed, and only observe until resumed.",
        footer = "%nExample: hpcbudget release --reason upgrade")
public final class ReleaseCommand extends OrderCommand {
    public ReleaseCommand(GlobalOptions global) {
        super(global);
    }

    @Override
    CycleStatus give(OrderService orders, OrderService.Request request) {
        return orders.release(request);
    }
}
