package hpcbudget.cli.command.setup;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.OperationsService;
import hpcbudget.core.common.Text;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.formats.api.SetupJson;
import hpcbudget.formats.sheet.ControlFile;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Take in a control.csv as history. Weeks that are already on record are left as they are.",
        footer = "%nExample: hpcbudget import control.csv")
public final class ImportCommand implements Runnable {

    @Parameters(
            paramLabel = "FILE",
            description = "On each line a date, then name, cost, budget and core limit for each group.")
    private Path file = Path.of("control.csv");

    private final GlobalOptions global;

    public ImportCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        SetupJson.Import report = global.ask(OperationsService::new, service -> {
            List<WeeklyDecisions> weeks = ControlFile.read(
                    global.files().read(file),
                    service.site().settings().corePrice().perWeekOrReference());
            int added = service.importHistory(file.toString(), weeks, global.timeOfRecord());
            return new SetupJson.Import(added, weeks.size() - added);
        });
        global.printer()
                .print(
                        report,
                        () -> "Imported " + Text.count(report.weeks(), "week") + "; " + report.weeksLeftOut()
                                + " were on record already.");
    }
}
