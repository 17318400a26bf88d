package hpcbudget.cli.command;

import hpcbudget.core.group.Roster;
import hpcbudget.core.order.Order;
import java.time.LocalDate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "unfreeze",
        description = "Let a frozen group start jobs again.",
        footer = "%nExample: hpcbudget unfreeze geo --reason fixed")
final class UnfreezeCommand extends OrderCommand {
    @Parameters(paramLabel = "GROUP", description = "The group.")
    private String name = "";

    UnfreezeCommand(Common common) {
        super(common);
    }

    @Override
    Wish wish(Roster roster, LocalDate today) {
        return new Wish(Order.Kind.UNFREEZE, Lookup.group(roster, name));
    }
}
