package hpcbudget.cli.command.order;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.OrderService;
import hpcbudget.core.report.status.CycleStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "unfreeze",
        description = "Let a frozen group start jobs again.",
        footer = "%nExample: hpcbudget unfreeze geo --reason fixed")
public final class UnfreezeCommand extends OrderCommand {
    @Parameters(paramLabel = "GROUP", description = "The group.")
    private String name = "";

    public UnfreezeCommand(GlobalOptions global) {
        super(global);
    }

    @Override
    CycleStatus give(OrderService orders, OrderService.Request request) {
        return orders.unfreeze(request, name);
    }
}
