package hpcbudget.cli.command.order;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.OrderService;
import hpcbudget.core.common.Money;
import hpcbudget.core.report.status.CycleStatus;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "boost",
        description = "Raise a weekly budget, or advance a paced group money from its later weeks, through a date.",
        footer = "%nExample: hpcbudget boost geo --budget 2000 --until 2025-03-12 --reason deadline")
public final class BoostCommand extends OrderCommand {
    @Parameters(paramLabel = "GROUP", description = "The group.")
    private String name = "";

    @Option(names = "--budget", paramLabel = "USD", description = "For a core limit: the weekly budget meanwhile.")
    private @Nullable BigDecimal budget;

    @Option(
            names = "--advance",
            paramLabel = "USD",
            description = "For a paced budget: how much more may be spent early.")
    private @Nullable BigDecimal advance;

    @Option(names = "--until", required = true, paramLabel = "DATE", description = "Its last day.")
    private LocalDate until = LocalDate.MIN;

    public BoostCommand(GlobalOptions global) {
        super(global);
    }

    @Override
    CycleStatus give(OrderService orders, OrderService.Request request) {
        return orders.boost(
                request,
                name,
                Optional.ofNullable(budget).map(Money::of),
                Optional.ofNullable(advance).map(Money::of),
                until);
    }
}
