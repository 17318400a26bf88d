package hpcbudget.cli.command.order;

import hpcbudget.cli.site.Lookup;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.group.GroupDirectory;
import java.time.LocalDate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "freeze",
        description = "Let a group start no new jobs. Those that run go on.",
        footer = "%nExample: hpcbudget freeze geo --reason runaway")
public final class FreezeCommand extends OrderCommand {
    @Parameters(paramLabel = "GROUP", description = "The group.")
    private String name = "";

    public FreezeCommand(GlobalOptions common) {
        super(common);
    }

    @Override
    OrderInput input(GroupDirectory roster, LocalDate today) {
        return new OrderInput(AdminOrder.Kind.FREEZE, Lookup.group(roster, name));
    }
}
