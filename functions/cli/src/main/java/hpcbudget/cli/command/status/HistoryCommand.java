package hpcbudget.cli.command.status;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.StatusService;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.formats.api.LedgerJson;
import hpcbudget.formats.report.Csv;
import hpcbudget.formats.report.HistorySheet;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "history",
        description = "Print each week's core limits, or each week's spend, as CSV.",
        footer = "%nExample: hpcbudget history --wide > control.csv")
public final class HistoryCommand implements Runnable {

    @Option(
            names = "--wide",
            description = "One line for each week: the Monday, then name, cost, budget and limit for each group.")
    private boolean wide;

    @Option(names = "--revisions", description = "Every decision, not only each week's last.")
    private boolean revisions;

    @Option(names = "--spend", description = "What every group spent in each week of the report, whatever its policy.")
    private boolean spend;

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
        if (spend) {
            printSpend();
            return;
        }
        List<WeeklyDecisions> weeks = global.ask(StatusService::new, service -> {
            noteLeftOut(service.withoutCoreLimit());
            return service.history();
        });
        List<LedgerJson.Decision> rows = revisions ? LedgerJson.Decision.all(weeks) : LedgerJson.Decision.latest(weeks);
        global.printer()
                .print(new LedgerJson.History(rows), () -> wide ? HistorySheet.wideCsv(rows) : HistorySheet.csv(rows));
    }

    private void noteLeftOut(long groups) {
        if (groups > 0) {
            global.printer()
                    .note("No weekly core limit is decided for " + Text.count(groups, "group")
                            + ". hpcbudget history --spend shows every group.");
        }
    }

    private void printSpend() {
        if (wide || revisions) {
            throw new BadInputException(
                    "--spend shows no decisions, so it takes neither --wide nor --revisions; leave them out");
        }
        List<LedgerJson.WeekSpent> weeks = global.ask(StatusService::new, StatusService::weekByWeek).stream()
                .map(week -> new LedgerJson.WeekSpent(
                        week.monday(),
                        week.group().name(),
                        Text.word(week.group().policy()),
                        week.cost(),
                        week.budget(),
                        week.frozen()))
                .toList();
        global.printer()
                .print(
                        new LedgerJson.Spend(weeks),
                        () -> Csv.of(
                                List.of("week", "group", "policy", "cost", "weekBudget", "frozen"),
                                weeks.stream()
                                        .map(week -> List.of(
                                                week.week(),
                                                week.name(),
                                                week.policy(),
                                                week.cost(),
                                                week.weekBudget(),
                                                week.frozen()))));
    }
}
