package hpcbudget.cli.command.status;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.site.Lookup;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.SpendReportService;
import hpcbudget.core.store.Store;
import hpcbudget.formats.page.SpendReportPage;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "report",
        description = "Write the site's report: spend against budget, limits and waits, as one HTML page.",
        footer = "%nExample: hpcbudget report --out report.html")
public final class ReportCommand implements Runnable {
    record Report(String file) {}

    @Option(
            names = {"--out", "--html"},
            paramLabel = "FILE",
            description = "Default: report.html.")
    private Path out = Path.of("report.html");

    private final GlobalOptions common;

    public ReportCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public void run() {
        try (Installation site = common.site()) {
            Store store = site.store();
            common.write(
                    out, SpendReportPage.html(SpendReportService.of(site.settings(), store, Lookup.lastCycle(store))));
            common.print(new Report(out.toString()), () -> "Wrote " + out + ".");
        }
    }
}
