package hpcbudget.cli.command.order;

import hpcbudget.cli.site.SiteSession;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.Printer;
import hpcbudget.cli.terminal.StatementText;
import hpcbudget.core.app.service.OrderService;
import hpcbudget.core.app.service.Reason;
import hpcbudget.core.app.service.StatementService;
import hpcbudget.core.report.status.CycleStatus;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "retire",
        description = "Block a group for good, and print its last statement. Its history is kept.",
        footer = "%nExample: hpcbudget retire geo --reason closed")
public final class RetireCommand implements Callable<Integer> {
    @Parameters(paramLabel = "GROUP", description = "The group.")
    private String name = "";

    @Option(names = "--reason", description = "Why, for the record.")
    private String reason = "no reason given";

    private final GlobalOptions global;

    public RetireCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public Integer call() {
        OrderService.Request request = new OrderService.Request(
                new Reason(reason),
                global.at(false),
                receipt -> global.printer()
                        .note(
                                receipt.recorded()
                                        ? "Recorded: " + receipt.order().request() + "."
                                        : receipt.order().group() + " is already retired."));
        try (SiteSession site = global.session()) {
            CycleStatus status = site.ask(OrderService::new, orders -> orders.retire(request, name));
            StatementText statement = site.ask(StatementService::new, service -> StatementText.whole(service, name));
            global.printer().print(statement.json(), statement::text);
            global.printer().report(status.problems());
            return Printer.exitStatus(status);
        }
    }
}
