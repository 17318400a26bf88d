package hpcbudget.cli.command;

import hpcbudget.cli.site.Site;
import hpcbudget.core.corelimit.Week;
import hpcbudget.core.order.Deed;
import hpcbudget.core.store.Session;
import hpcbudget.core.value.BadInput;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Text;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.sheet.ControlFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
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
            Instant now = common.timeOfRecord();
            weeks.stream()
                    .filter(week -> week.monday().isAfter(DateRange.dayOf(now).plusDays(1)))
                    .findFirst()
                    .ifPresent(week -> {
                        throw new BadInput(file + ": the week of " + week.monday()
                                + " has not begun, so it is no history; correct its date");
                    });
            try (Session session = Leases.await(site.store())) {
                Set<String> known = session.all(Week.SHELF).keySet();
                List<Week> news = weeks.stream()
                        .filter(week -> !known.contains(week.monday().toString()))
                        .toList();
                session.commitInPieces(Stream.concat(
                                news.stream().flatMap(week -> week.writes().stream()),
                                Stream.of(new Deed(now, site.caller(), "import " + Text.count(news.size(), "week"))
                                        .write()))
                        .toList());
                common.print(
                        new Report(news.size(), weeks.size() - news.size()),
                        () -> "Imported " + Text.count(news.size(), "week") + "; " + (weeks.size() - news.size())
                                + " were on record already.");
            }
        }
    }
}
