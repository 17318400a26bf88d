package hpcbudget.cli.command.status;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import hpcbudget.cli.site.SiteSession;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.OptionChecks;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.app.service.UsageService;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.bill.Cost;
import hpcbudget.formats.api.JobsJson;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "usage",
        description = "Show recorded usage for a range of days.",
        footer = "%nExample: hpcbudget usage geo --from 2025-03-01 --to 2025-03-31 --by user")
public final class UsageCommand implements Runnable {

    @Parameters(arity = "0..1", paramLabel = "GROUP", description = "Only this group or account.")
    private @Nullable String group;

    @Option(
            names = "--from",
            paramLabel = "DATE",
            description = "The first day. Default: the first of the last day's month.")
    private @Nullable LocalDate from;

    @Option(names = "--to", paramLabel = "DATE", description = "The last day, included. Default: today.")
    private @Nullable LocalDate to;

    @Option(names = "--by", description = "group (the default), user, job or cluster.")
    private UsageService.By by = UsageService.By.GROUP;

    @Option(names = "--csv", description = "Print CSV.")
    private boolean csv;

    private final GlobalOptions global;

    public UsageCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        LocalDate last = requireNonNullElse(to, global.today());
        DateRange days = OptionChecks.days(requireNonNullElse(from, last.withDayOfMonth(1)), last);
        try (SiteSession site = global.session()) {
            List<UsageService.Line> lines = site.ask(UsageService::new, service -> service.usage(group, days, by));
            print(
                    lines,
                    JobsJson.Usage.of(
                            days,
                            lines,
                            by == UsageService.By.CLUSTER
                                    ? List.of()
                                    : site.ask(UsageService::new, service -> service.byCluster(group, days))));
        }
    }

    private void print(List<UsageService.Line> lines, JobsJson.Usage report) {
        global.printer()
                .print(report, () -> text(report, Cost.sum(lines.stream().map(UsageService.Line::cost))));
        if (!report.rows().stream().allMatch(JobsJson.UsageRow::priced)) {
            global.printer()
                    .note("warning: some of these jobs have no rate yet, and are missing from the service units.");
        }
    }

    private String text(JobsJson.Usage report, Cost cost) {
        List<String> names = switch (by) {
            case GROUP -> List.of("Group");
            case CLUSTER -> List.of("Cluster");
            case USER -> List.of("User", "Group");
            case JOB -> List.of("Job", "Started", "User", "Group");
        };
        boolean withCluster = report.rows().stream().anyMatch(row -> row.cluster() != null);
        TextTable table = new TextTable(Stream.of(
                        names,
                        List.of("Jobs", "Core-hours", "Service units", csv ? "USD" : "Cost", "Basis"),
                        withCluster ? List.of("Cluster") : List.<String>of())
                .flatMap(List::stream)
                .toList());
        report.rows()
                .forEach(line -> table.add(Stream.concat(cells(line).stream(), Stream.ofNullable(line.cluster()))
                        .toArray()));
        return csv
                ? table.csv()
                : table + "\n" + report.from() + " to " + report.to() + ": " + report.coreHours() + " core-hours, "
                        + report.serviceUnits() + " service units"
                        + (report.usd() == null || report.rows().isEmpty() ? "." : ", " + cost + ".")
                        + Stream.ofNullable(report.clusters())
                                .flatMap(List::stream)
                                .map(part -> "\n  On " + part.name() + ": " + part.coreHours() + " core-hours, "
                                        + part.serviceUnits() + " service units"
                                        + (part.usd() == null ? "." : ", " + part.usd() + "."))
                                .collect(joining());
    }

    private List<Object> cells(JobsJson.UsageRow row) {
        List<Object> names = switch (by) {
            case GROUP -> List.of(row.group());
            case CLUSTER -> List.of(row.name());
            case USER -> List.of(row.user(), row.group());
            case JOB -> List.of(row.name(), row.started(), row.user(), row.group());
        };
        return Stream.concat(
                        names.stream(),
                        Stream.of(
                                row.jobs(),
                                row.coreHours(),
                                row.serviceUnits(),
                                row.usd() == null ? "" : row.usd(),
                                row.basis()))
                .toList();
    }
}
