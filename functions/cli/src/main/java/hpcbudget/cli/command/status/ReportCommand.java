package hpcbudget.cli.command.status;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.StatusService;
import hpcbudget.formats.api.SetupJson;
import hpcbudget.formats.page.SpendReportPage;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "report",
        description = "Write the site's report: spend against budget, limits and waits, as one HTML page.",
        footer = "%nExample: hpcbudget report --out report.html")
public final class ReportCommand implements Runnable {

    @Option(
            names = {"--out", "--html"},
            paramLabel = "FILE",
            description = "Default: report.html.")
    private Path out = Path.of("report.html");

    private final GlobalOptions global;

    public ReportCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        global.files().write(out, SpendReportPage.html(global.ask(StatusService::new, StatusService::report)));
        global.printer().print(new SetupJson.File(out.toString()), () -> "Wrote " + out + ".");
    }
}
