package hpcbudget.cli.command.status;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.site.Lookup;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.job.JobDay;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.store.StoreReader;
import hpcbudget.formats.report.JobRow;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
    enum By {
        GROUP,
        USER,
        JOB
    }

    record Report(LocalDate from, LocalDate to, ServiceUnits coreHours, ServiceUnits serviceUnits, List<Line> rows) {}

    /** A group, a user within a group, or an attempt of a job. */
    record Line(
            String name,
            String group,
            String user,
            String started,
            long jobs,
            ServiceUnits coreHours,
            ServiceUnits serviceUnits,
            boolean priced) {
        Line plus(Line other) {
            return new Line(
                    name,
                    group,
                    user,
                    started,
                    jobs + other.jobs,
                    coreHours.plus(other.coreHours),
                    serviceUnits.plus(other.serviceUnits),
                    priced && other.priced);
        }

        List<Object> cells(By by) {
            List<Object> names = switch (by) {
                case GROUP -> List.of(group);
                case USER -> List.of(user, group);
                case JOB -> List.of(name, started, user, group);
            };
            return Stream.concat(names.stream(), Stream.of(jobs, coreHours, serviceUnits))
                    .toList();
        }
    }

    @Parameters(arity = "0..1", paramLabel = "GROUP", description = "Only this group or account.")
    private @Nullable String group;

    @Option(
            names = "--from",
            paramLabel = "DATE",
            description = "The first day. Default: the first of the last day's month.")
    private @Nullable LocalDate from;

    @Option(names = "--to", paramLabel = "DATE", description = "The last day, included. Default: today.")
    private @Nullable LocalDate to;

    @Option(names = "--by", description = "group (the default), user or job.")
    private By by = By.GROUP;

    @Option(names = "--csv", description = "Print CSV.")
    private boolean csv;

    private final GlobalOptions common;

    public UsageCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public void run() {
        LocalDate last = requireNonNullElse(to, common.today());
        DateRange days = new DateRange(requireNonNullElse(from, last.withDayOfMonth(1)), last);
        if (days.length() == 0) {
            throw new BadInputException("--from " + days.first() + " is after " + last + "; swap or correct the dates");
        }
        try (Installation site = common.site()) {
            List<Line> lines = lines(site.store(), days);
            Report report =
                    new Report(days.first(), last, sum(lines, Line::coreHours), sum(lines, Line::serviceUnits), lines);
            common.print(report, () -> text(report));
            if (!lines.stream().allMatch(Line::priced)) {
                common.note("warning: some of these jobs have no rate yet, and are missing from the service units.");
            }
        }
    }

    private List<Line> lines(StoreReader store, DateRange days) {
        CycleStatus status = Lookup.lastCycle(store);
        GroupDirectory roster = new GroupDirectory(
                status.groups().stream().map(GroupStatus::group).toList());
        Map<List<Object>, Line> lines = new LinkedHashMap<>();
        JobDay.visit(store, days, charged -> {
            JobAttempt job = charged.attempt();
            String owner = roster.nameOf(charged.payer());
            if (group == null || group.equalsIgnoreCase(owner) || group.equalsIgnoreCase(job.account())) {
                UsageAmounts use = charged.within(days);
                String name = switch (by) {
                    case GROUP -> owner;
                    case USER -> job.user();
                    case JOB -> job.id();
                };
                lines.merge(
                        List.of(owner, by == By.JOB ? job.key() : name),
                        new Line(
                                name,
                                owner,
                                by == By.GROUP ? "" : job.user(),
                                by == By.JOB ? JobRow.time(job.began()) : "",
                                1,
                                use.coreHours(),
                                use.units(),
                                use.priced()),
                        Line::plus);
            }
        });
        if (group != null && lines.isEmpty()) {
            Lookup.group(status, group);
        }
        return lines.values().stream()
                .sorted(
                        by == By.JOB
                                ? comparing(Line::started)
                                : comparing(Line::serviceUnits).reversed())
                .toList();
    }

    private String text(Report report) {
        List<String> names = switch (by) {
            case GROUP -> List.of("Group");
            case USER -> List.of("User", "Group");
            case JOB -> List.of("Job", "Started", "User", "Group");
        };
        TextTable table = new TextTable(Stream.concat(names.stream(), Stream.of("Jobs", "Core-hours", "Service units"))
                .toList());
        report.rows().forEach(line -> table.add(line.cells(by).toArray()));
        return csv
                ? table.csv()
                : table + "\n" + report.from() + " to " + report.to() + ": " + report.coreHours() + " core-hours, "
                        + report.serviceUnits() + " service units.";
    }

    private static ServiceUnits sum(List<Line> lines, Function<Line, ServiceUnits> amount) {
        return lines.stream().map(amount).reduce(ServiceUnits.ZERO, ServiceUnits::plus);
    }
}
