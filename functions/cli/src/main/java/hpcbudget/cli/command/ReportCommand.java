package hpcbudget.cli.command;

import hpcbudget.cli.site.Site;
import hpcbudget.core.store.Store;
import hpcbudget.core.study.LiveStudy;
import hpcbudget.formats.page.StudyPage;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "report",
        description = "Write the site's report: spend against budget, limits and waits, as one HTML page.",
        footer = "%nExample: hpcbudget report --out report.html")
final class ReportCommand implements Runnable {
    record Report(String file) {}

    @Option(
            names = {"--out", "--html"},
            paramLabel = "FILE",
            description = "Default: report.html.")
    private Path out = Path.of("report.html");

    private final Common common;

    ReportCommand(Common common) {
        this.common = common;
    }

    @Override
    public void run() {
        try (Site site = common.site()) {
            Store store = site.store();
            common.write(out, StudyPage.html(LiveStudy.of(site.settings(), store, Lookup.lastCycle(store))));
            common.print(new Report(out.toString()), () -> "Wrote " + out + ".");
        }
    }
}
