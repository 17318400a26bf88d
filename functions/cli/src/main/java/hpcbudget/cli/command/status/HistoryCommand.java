package hpcbudget.cli.command.status;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.formats.report.HistoryRow;
import java.util.Collection;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "history",
        description = "Print each week's decisions as CSV.",
        footer = "%nExample: hpcbudget history --wide > control.csv")
public final class HistoryCommand implements Runnable {
    record Report(List<HistoryRow> decisions) {}

    @Option(
            names = "--wide",
            description = "One line for each week: the Monday, then name, cost, budget and limit for each group.")
    private boolean wide;

    @Option(names = "--revisions", description = "Every decision, not only each week's last.")
    private boolean revisions;

    private final GlobalOptions common;

    public HistoryCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public void run() {
        if (wide && revisions) {
            throw new BadInputException(
                    "--wide has one line for each week, so it cannot show --revisions; leave one out");
        }
        try (Installation site = common.site()) {
            Collection<WeeklyDecisions> weeks =
                    site.store().all(WeeklyDecisions.SHELF).values();
            List<HistoryRow> rows = revisions ? HistoryRow.all(weeks) : HistoryRow.latest(weeks);
            common.print(new Report(rows), () -> wide ? HistoryRow.wideCsv(rows) : HistoryRow.csv(rows));
        }
    }
}
