package hpcbudget.cli.command.ledger;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.app.service.AuditService;
import hpcbudget.formats.api.ApiMapper;
import hpcbudget.formats.api.LedgerJson;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "audit",
        description = "List each entry, order and cap, and each change of a budget, fund, allocation or rate.",
        footer = "%nExample: hpcbudget audit --from 2025-03-01")
public final class AuditCommand implements Runnable {

    @Option(names = "--from", paramLabel = "DATE", description = "Leave out earlier changes.")
    private LocalDate from = LocalDate.MIN;

    private final GlobalOptions global;

    public AuditCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        List<AuditService.Line> lines = global.ask(AuditService::new, service -> service.since(from));
        TextTable table = new TextTable("When", "Who", "What", "Why");
        lines.forEach(
                line -> table.add(line.at().truncatedTo(ChronoUnit.SECONDS), line.by(), line.what(), line.reason()));
        global.printer().print(new LedgerJson.Audit(ApiMapper.INSTANCE.changes(lines)), table::toString);
    }
}
