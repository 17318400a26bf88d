package hpcbudget.cli.command;

import hpcbudget.core.group.Roster;
import hpcbudget.core.order.Order;
import java.time.LocalDate;
import picocli.CommandLine.Command;

@Command(
        name = "release",
        description = "Restore everything in Slurm that hpcbudget changed, and only observe until resumed.",
        footer = "%nExample: hpcbudget release --reason upgrade")
final class ReleaseCommand extends OrderCommand {
    ReleaseCommand(Common common) {
        super(common);
    }

    @Override
    Wish wish(Roster roster, LocalDate today) {
        return new Wish(Order.Kind.RELEASE, null);
    }
}
