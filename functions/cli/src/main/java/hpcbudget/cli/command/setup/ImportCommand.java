package hpcbudget.cli.command.setup;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.site.Leases;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Text;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.StoreSession;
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
public final class ImportCommand implements Runnable {
    record Report(int weeks, int weeksLeftOut) {}

    @Parameters(
            paramLabel = "FILE",
            description = "On each line a date, then name, cost, budget and core limit for each group.")
    private Path file = Path.of("control.csv");

    private final GlobalOptions common;

    public ImportCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public void run() {
        try (Installation site = common.site()) {
            List<WeeklyDecisions> weeks = ControlFile.read(
                    InputFile.read(common.resolve(file), file.toString()),
                    site.settings().corePrice().perWeekOrReference());
            Instant now = common.timeOfRecord();
            weeks.stream()
                    .filter(week -> week.monday().isAfter(DateRange.dayOf(now).plusDays(1)))
                    .findFirst()
                    .ifPresent(week -> {
                        throw new BadInputException(file + ": the week of " + week.monday()
                                + " has not begun, so it is no history; correct its date");
                    });
            try (StoreSession session = Leases.await(site.store())) {
                Set<String> known = session.all(WeeklyDecisions.SHELF).keySet();
                List<WeeklyDecisions> news = weeks.stream()
                        .filter(week -> !known.contains(week.monday().toString()))
                        .toList();
                session.commitInPieces(Stream.concat(
                                news.stream().flatMap(week -> week.writes().stream()),
                                Stream.of(
                                        new AuditEvent(now, site.caller(), "import " + Text.count(news.size(), "week"))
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
