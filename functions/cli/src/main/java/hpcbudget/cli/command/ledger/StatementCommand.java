package hpcbudget.cli.command.ledger;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.app.service.StatementService;
import hpcbudget.formats.api.LedgerJson;
import java.time.LocalDate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "statement",
        description = "Show an allocation's ledger, with a running balance.",
        footer = "%nExample: hpcbudget statement geo --from 2025-03-01")
public final class StatementCommand implements Runnable {

    @Parameters(paramLabel = "GROUP", description = "The group.")
    private String group = "";

    @Option(names = "--from", paramLabel = "DATE", description = "Leave out earlier lines.")
    private LocalDate from = LocalDate.MIN;

    @Option(
            names = "--to",
            paramLabel = "DATE",
            description = "The last day. An earlier allocation is shown if it held then.")
    private LocalDate to = LocalDate.MAX;

    @Option(names = "--csv", description = "Print CSV.")
    private boolean csv;

    private final GlobalOptions global;

    public StatementCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        LedgerJson.Statement report =
                LedgerJson.Statement.of(global.ask(StatementService::new, service -> service.of(group, from, to)));
        TextTable table = new TextTable("Date", "Kind", "Amount", "Balance", "Note");
        report.lines().forEach(line -> table.add(line.date(), line.kind(), line.amount(), line.balance(), line.note()));
        global.print(report, csv ? table::csv : table::toString);
    }
}
