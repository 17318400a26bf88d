package hpcbudget.cli.command;

import hpcbudget.core.group.Roster;
import hpcbudget.core.order.Order;
import java.time.LocalDate;
import picocli.CommandLine.Command;

@Command(
        name = "resume",
        description = "Enforce again after a release.",
        footer = "%nExample: hpcbudget resume --reason upgraded")
final class ResumeCommand extends OrderCommand {
    ResumeCommand(Common common) {
        super(common);
    }

    @Override
    Wish wish(Roster roster, LocalDate today) {
        return new Wish(Order.Kind.RESUME, null);
    }
}
