package hpcbudget.cli.command;

import hpcbudget.cli.site.Site;
import hpcbudget.core.allocation.Allocation;
import hpcbudget.core.allocation.Balance;
import hpcbudget.core.allocation.Ledger;
import hpcbudget.core.entry.Entries;
import hpcbudget.core.entry.Entry;
import hpcbudget.core.group.Group;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Records;
import hpcbudget.core.terms.Register;
import hpcbudget.core.usage.Usage;
import hpcbudget.core.usage.UsageTotals;
import hpcbudget.core.value.BadInput;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.ServiceUnits;
import hpcbudget.core.value.Text;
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
final class StatementCommand implements Runnable {
    record Report(GroupName name, LocalDate start, ServiceUnits balance, List<Line> lines) {}

    record Line(LocalDate date, String kind, ServiceUnits amount, ServiceUnits balance, String note) {
        static Line of(Ledger.Line line) {
            Entry entry = line.entry();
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

    private final Common common;

    StatementCommand(Common common) {
        this.common = common;
    }

    @Override
    public void run() {
        try (Site site = common.site()) {
            Report report = report(site.store());
            TextTable table = new TextTable("Date", "Kind", "Amount", "Balance", "Note");
            report.lines()
                    .forEach(line -> table.add(line.date(), line.kind(), line.amount(), line.balance(), line.note()));
            common.print(report, csv ? table::csv : table::toString);
        }
    }

    private Report report(Records store) {
        Status status = Lookup.lastCycle(store);
        Group holder = Lookup.group(status, group).group();
        LocalDate last = DateRange.earlier(to, status.today());
        Register<Allocation> terms = Register.read(store, Allocation.SHELF);
        Allocation allocation = Ledger.current(terms.current(), last).get(holder.name());
        if (allocation == null) {
            throw new BadInput(holder.name() + " has no allocation; hpcbudget status " + Text.shellWord(group)
                    + " shows its budget");
        }
        DateRange days = new DateRange(allocation.start(), last);
        List<Line> lines = new ArrayList<>();
        Balance balance = new Ledger(terms, Usage.of(UsageTotals.read(store, days), days), Entries.read(store))
                .through(last, allocation, holder.account(), line -> lines.add(Line.of(line)));
        return new Report(
                holder.name(),
                allocation.start(),
                balance.balance(),
                lines.stream().filter(line -> !line.date().isBefore(from)).toList());
    }
}
