package hpcbudget.cli.command;

import hpcbudget.core.group.Roster;
import hpcbudget.core.order.Order;
import java.time.LocalDate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "freeze",
        description = "Let a group start no new jobs. Those that run go on.",
        footer = "%nExample: hpcbudget freeze geo --reason runaway")
final class FreezeCommand extends OrderCommand {
    @Parameters(paramLabel = "GROUP", description = "The group.")
    private String name = "";

    FreezeCommand(Common common) {
        super(common);
    }

    @Override
    Wish wish(Roster roster, LocalDate today) {
        return new Wish(Order.Kind.FREEZE, Lookup.group(roster, name));
    }
}
