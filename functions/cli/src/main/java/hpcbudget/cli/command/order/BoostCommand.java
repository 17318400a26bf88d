package hpcbudget.cli.command.order;

import hpcbudget.cli.site.Lookup;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.PolicyType;
import java.math.BigDecimal;
import java.time.LocalDate;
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

    public BoostCommand(GlobalOptions common) {
        super(common);
    }

    @Override
    OrderInput input(GroupDirectory roster, LocalDate today) {
        Group group = Lookup.group(roster, name);
        if (until.isBefore(today)) {
            throw new BadInputException("--until: " + until + " has passed; give today or a later day");
        }
        if (group.policy() == PolicyType.PACED && advance != null && budget == null) {
            return new OrderInput(AdminOrder.Kind.ADVANCE, group, Money.of(advance), until);
        }
        if (group.policy() == PolicyType.CORE_LIMIT
                && budget != null
                && advance == null
                && !group.budget().perWeek().exceeds(Money.of(budget))) {
            common.note("Once the boost has ended, the last week's cost is judged by the ordinary budget. To spare "
                    + group.name() + " that, let it last through the following Sunday.");
            return new OrderInput(AdminOrder.Kind.BOOST, group, Money.of(budget), until);
        }
        throw new BadInputException(group.name()
                + switch (group.policy()) {
                    case CORE_LIMIT ->
                        " has a weekly budget of " + group.budget().perWeek() + "; give --budget with at least that";
                    case PACED -> " has a paced budget; give --advance with the money to release early";
                    case NONE -> " has an allocation and no money budget; use hpcbudget adjust";
                });
    }
}
