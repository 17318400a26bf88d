package hpcbudget.cli.command.ledger;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.site.Lookup;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.job.WeeklyUsage;
import hpcbudget.core.policy.allocation.Allocation;
import hpcbudget.core.policy.allocation.AllocationLedger;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.StoreReader;
import hpcbudget.formats.input.Spelling;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "statement",
        description = "Show an allocation's ledger, with a running balance.",
        footer = "%nExample: hpcbudget statement geo --from 2025-03-01")
public final class StatementCommand implements Runnable {
    record Report(GroupName name, LocalDate start, ServiceUnits balance, List<Line> lines) {}

    record Line(LocalDate date, String kind, ServiceUnits amount, ServiceUnits balance, String note) {
        static Line of(AllocationLedger.Line line) {
            LedgerEntry entry = line.entry();
            return new Line(
                    line.day(),
                    Spelling.of(line.kind()),
                    line.amount(),
                    line.balance(),
                    entry == null
                            ? ""
                            : entry.request() + ", by " + entry.by() + " at "
                                    + entry.at().truncatedTo(ChronoUnit.SECONDS) + ": " + entry.reason());
        }
    }

    @Parameters(paramLabel = "GROUP", description = "The group.")
    private String group = "";

    @Option(names = "--from", paramLabel = "DATE", description = "Leave out earlier lines.")
    private LocalDate from = LocalDate.MIN;

    @Option(
            names = "--to",
            paramLabel = "DATE",
            description = "The last day. An earlier allocation is shown if it held then.")
    private LocalDate to = LocalDate.MAX;

    @Option(names = "--csv", description = "Print CSV.")
    private boolean csv;

    private final GlobalOptions common;

    public StatementCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public void run() {
        try (Installation site = common.site()) {
            Report report = report(site.store());
            TextTable table = new TextTable("Date", "Kind", "Amount", "Balance", "Note");
            report.lines()
                    .forEach(line -> table.add(line.date(), line.kind(), line.amount(), line.balance(), line.note()));
            common.print(report, csv ? table::csv : table::toString);
        }
    }

    private Report report(StoreReader store) {
        CycleStatus status = Lookup.lastCycle(store);
        Group holder = Lookup.group(status, group).group();
        LocalDate last = DateRange.earlier(to, status.today());
        RowHistory<Allocation> terms = RowHistory.read(store, Allocation.SHELF);
        Allocation allocation = AllocationLedger.current(terms.current(), last).get(holder.name());
        if (allocation == null) {
            throw new BadInputException(holder.name() + " has no allocation; hpcbudget status " + Text.shellWord(group)
                    + " shows its budget");
        }
        DateRange days = new DateRange(allocation.start(), last);
        List<Line> lines = new ArrayList<>();
        AllocationStatus balance = new AllocationLedger(
                        terms, DailyUsage.of(WeeklyUsage.read(store, days), days), Entries.read(store))
                .through(last, allocation, holder.account(), line -> lines.add(Line.of(line)));
        return new Report(
                holder.name(),
                allocation.start(),
                balance.balance(),
                lines.stream().filter(line -> !line.date().isBefore(from)).toList());
    }
}
