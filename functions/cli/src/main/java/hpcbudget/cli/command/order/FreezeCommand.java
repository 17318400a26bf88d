package hpcbudget.cli.command.order;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.OrderService;
import hpcbudget.core.report.status.CycleStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "freeze",
        description = "Let a group start no new jobs. Those that run go on.",
        footer = "%nExample: hpcbudget freeze geo --reason runaway")
public final class FreezeCommand extends OrderCommand {
    @Parameters(paramLabel = "GROUP", description = "The group.")
    private String name = "";

    public FreezeCommand(GlobalOptions global) {
        super(global);
    }

    @Override
    CycleStatus give(OrderService orders, OrderService.Request request) {
        return orders.freeze(request, name);
    }
}
