package hpcbudget.cli.command.status;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.OptionChecks;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.app.service.WasteService;
import hpcbudget.core.common.DateRange;
import hpcbudget.formats.api.CostJson;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "waste",
        description = "Show what booting, idling and unused cores cost, and what would save most.",
        footer = "%nExample: hpcbudget waste geo --from 2025-03-01")
public final class WasteCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "GROUP", description = "Only this group.")
    private @Nullable String group;

    @Option(names = "--from", paramLabel = "DATE", description = "The first day. Default: 30 days are shown.")
    private @Nullable LocalDate from;

    @Option(names = "--to", paramLabel = "DATE", description = "The last day, included. Default: today.")
    private @Nullable LocalDate to;

    @Option(names = "--csv", description = "Print CSV.")
    private boolean csv;

    private final GlobalOptions global;

    public WasteCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        DateRange lately = WasteService.lately(requireNonNullElse(to, global.today()));
        DateRange days = OptionChecks.days(requireNonNullElse(from, lately.first()), lately.last());
        CostJson.Wasted report =
                CostJson.Wasted.of(days, global.ask(WasteService::new, service -> service.waste(group, days)));
        global.printer().print(report, () -> text(report));
    }

    private String text(CostJson.Wasted report) {
        TextTable table = new TextTable(
                "Group", "Queue", "Metered", "Booting", "Idling", "Unused cores", "Standing empty", "Wasted");
        report.rows()
                .forEach(row -> table.add(
                        row.name(),
                        row.queue(),
                        row.metered(),
                        row.boot(),
                        row.idle(),
                        row.unused(),
                        row.empty(),
                        row.wasted()));
        return csv
                ? table.csv()
                : table + "\n" + report.from() + " to " + report.to() + ": " + report.wasted() + " of "
                        + report.metered() + " metered was wasted."
                        + (report.advice() == null ? "" : "\n" + report.advice().sentence());
    }
}
