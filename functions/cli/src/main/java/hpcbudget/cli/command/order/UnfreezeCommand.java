package hpcbudget.cli.command.order;

import hpcbudget.cli.site.Lookup;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.group.GroupDirectory;
import java.time.LocalDate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "unfreeze",
        description = "Let a frozen group start jobs again.",
        footer = "%nExample: hpcbudget unfreeze geo --reason fixed")
public final class UnfreezeCommand extends OrderCommand {
    @Parameters(paramLabel = "GROUP", description = "The group.")
    private String name = "";

    public UnfreezeCommand(GlobalOptions common) {
        super(common);
    }

    @Override
    OrderInput input(GroupDirectory roster, LocalDate today) {
        return new OrderInput(AdminOrder.Kind.UNFREEZE, Lookup.group(roster, name));
    }
}
