package hpcbudget.cli.command.status;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.StatusService;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.formats.api.ApiMapper;
import hpcbudget.formats.api.LedgerJson;
import hpcbudget.formats.report.HistoryRow;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "history",
        description = "Print each week's decisions as CSV.",
        footer = "%nExample: hpcbudget history --wide > control.csv")
public final class HistoryCommand implements Runnable {

    @Option(
            names = "--wide",
            description = "One line for each week: the Monday, then name, cost, budget and limit for each group.")
    private boolean wide;

    @Option(names = "--revisions", description = "Every decision, not only each week's last.")
    private boolean revisions;

    private final GlobalOptions global;

    public HistoryCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        if (wide && revisions) {
            throw new BadInputException(
                    "--wide has one line for each week, so it cannot show --revisions; leave one out");
        }
        List<WeeklyDecisions> weeks = global.ask(StatusService::new, StatusService::history);
        List<HistoryRow> rows = revisions ? HistoryRow.all(weeks) : HistoryRow.latest(weeks);
        global.print(
                new LedgerJson.History(ApiMapper.INSTANCE.decisions(rows)),
                () -> wide ? HistoryRow.wideCsv(rows) : HistoryRow.csv(rows));
    }
}
