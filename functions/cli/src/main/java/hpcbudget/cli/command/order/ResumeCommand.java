package hpcbudget.cli.command.order;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.OrderService;
import hpcbudget.core.report.status.CycleStatus;
import picocli.CommandLine.Command;

@Command(
        name = "resume",
        description = "Enforce again after a release.",
        footer = "%nExample: hpcbudget resume --reason upgraded")
public final class ResumeCommand extends OrderCommand {
    public ResumeCommand(GlobalOptions global) {
        super(global);
    }

    @Override
    CycleStatus give(OrderService orders, OrderService.Request request) {
        return orders.resume(request);
    }
}
