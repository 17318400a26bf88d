package hpcbudget.cli.command.status;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.app.service.JobCostService;
import hpcbudget.core.metering.bill.Cost;
import hpcbudget.core.metering.history.JobCosts;
import hpcbudget.formats.api.CostJson;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cost",
        description = "Show what a job cost, machine by machine, and whether the bill has settled it.",
        footer = "%nExample: hpcbudget cost 4711")
public final class CostCommand implements Runnable {
    @Parameters(paramLabel = "JOBID", description = "A job, a whole array, or one task such as 4711_3.")
    private String id = "";

    @Option(
            names = "--by",
            paramLabel = "DATE",
            description = "For an id that Slurm has reused: a day by which the job had run. Default: today.")
    private @Nullable LocalDate by;

    private final GlobalOptions global;

    public CostCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        List<JobCostService.Attempt> attempts =
                global.ask(JobCostService::new, service -> service.cost(id, requireNonNullElse(by, global.today())));
        CostJson.JobCost cost = CostJson.JobCost.of(id, attempts);
        global.printer().print(cost, () -> table(cost) + "\n" + conclusion(attempts));
    }

    private static TextTable table(CostJson.JobCost cost) {
        TextTable table =
                new TextTable(List.of("Job", "Day", "Instance", "Node", "Queue", "Type", "Metered", "Cost", "Basis"));
        cost.machines()
                .forEach(row -> table.add(
                        row.job(),
                        row.day(),
                        row.instance().isEmpty() ? "(not metered)" : row.instance(),
                        row.node(),
                        row.queue(),
                        row.instanceType(),
                        row.metered() == null ? "" : row.metered(),
                        row.usd() == null ? "" : row.usd(),
                        row.basis()));
        return table;
    }

    private String conclusion(List<JobCostService.Attempt> attempts) {
        Cost cost = Cost.sum(
                attempts.stream().flatMap(attempt -> attempt.parts().stream()).map(JobCosts.Part::cost));
        boolean running = attempts.stream().anyMatch(attempt -> !attempt.job().finished());
        return "Job " + id + " of " + attempts.get(0).job().user() + " in "
                + attempts.get(0).group() + ": " + cost + "."
                + (running
                        ? " It is still running."
                        : cost.basis().settled() ? "" : " The bill has not settled it yet.");
    }
}
