package hpcbudget.cli.command.order;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.ReasonOption;
import hpcbudget.core.app.service.OrderService;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.report.status.CycleStatus;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;

/** A command that gives an order. */
abstract class OrderCommand implements Callable<Integer> {
    @Mixin
    private ReasonOption reason = new ReasonOption();

    private final GlobalOptions global;

    OrderCommand(GlobalOptions global) {
        this.global = global;
    }

    abstract CycleStatus give(OrderService orders, OrderService.Request request);

    @Override
    public Integer call() {
        OrderService.Request request = new OrderService.Request(reason.value(), global.at(false), this::confirm);
        return global.printer().show(global.ask(OrderService::new, orders -> give(orders, request)));
    }

    private void confirm(OrderService.Receipt receipt) {
        AdminOrder order = receipt.order();
        if (order.kind() == AdminOrder.Kind.BOOST) {
            global.printer()
                    .note("Once the boost has ended, the last week's cost is judged by the ordinary budget. To spare "
                            + order.group() + " that, let it last through the following Sunday.");
        }
        global.printer()
                .note(
                        receipt.recorded()
                                ? "Recorded: " + order.request() + "."
                                : "There is no need to " + order.request() + ", so nothing is recorded.");
    }
}
