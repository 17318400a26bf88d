package hpcbudget.cli.command.order;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.group.GroupDirectory;
import java.time.LocalDate;
import picocli.CommandLine.Command;

@Command(
        name = "resume",
        description = "Enforce again after a release.",
        footer = "%nExample: hpcbudget resume --reason upgraded")
public final class ResumeCommand extends OrderCommand {
    public ResumeCommand(GlobalOptions common) {
        super(common);
    }

    @Override
    OrderInput input(GroupDirectory roster, LocalDate today) {
        return new OrderInput(AdminOrder.Kind.RESUME, null);
    }
}
