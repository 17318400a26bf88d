package hpcbudget.cli.command;

import hpcbudget.cli.site.Site;
import hpcbudget.core.corelimit.Week;
import hpcbudget.core.store.Session;
import hpcbudget.core.value.Text;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.sheet.ControlFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Take in a control.csv as history. Weeks that are already on record are left as they are.",
        footer = "%nExample: hpcbudget import control.csv")
final class ImportCommand implements Runnable {
    record Report(int weeks, int weeksLeftOut) {}

    @Parameters(
            paramLabel = "FILE",
            description = "On each line a date, then name, cost, budget and core limit for each group.")
    private Path file = Path.of("control.csv");

    private final Common common;

    ImportCommand(Common common) {
        this.common = common;
    }

    @Override
    public void run() {
        try (Site site = common.site()) {
            List<Week> weeks = ControlFile.read(
                    InputFile.read(common.resolve(file), file.toString()),
                    site.settings().corePrice().perWeekOrReference());
            try (Session session = Leases.await(site.store())) {
                Set<String> known = session.all(Week.SHELF).keySet();
                List<Week> news = weeks.stream()
                        .filter(week -> !known.contains(week.monday().toString()))
                        .toList();
                session.commitInPieces(
                        news.stream().flatMap(week -> week.writes().stream()).toList());
                common.print(
                        new Report(news.size(), weeks.size() - news.size()),
                        () -> "Imported " + Text.count(news.size(), "week") + "; " + (weeks.size() - news.size())
                                + " were on record already.");
            }
        }
    }
}
