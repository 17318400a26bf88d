package hpcbudget.cli.command.order;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.group.GroupDirectory;
import java.time.LocalDate;
import picocli.CommandLine.Command;

@Command(
        name = "release",
        description = "Restore everything in Slurm that hpcbudget changed, and only observe until resumed.",
        footer = "%nExample: hpcbudget release --reason upgrade")
public final class ReleaseCommand extends OrderCommand {
    public ReleaseCommand(GlobalOptions common) {
        super(common);
    }

    @Override
    OrderInput input(GroupDirectory roster, LocalDate today) {
        return new OrderInput(AdminOrder.Kind.RELEASE, null);
    }
}
