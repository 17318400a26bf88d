package hpcbudget.core.app.service;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.policy.allocation.Allocation;
import hpcbudget.core.policy.allocation.AllocationLedger;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.report.status.CycleStatus;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** An allocation's ledger. */
public record StatementService(Site site, Actor actor) {
    public record Statement(List<AllocationLedger.Line> lines, AllocationStatus closing) {}

    /** Of the allocation that held on the last day. */
    public Statement of(String group, LocalDate from, LocalDate to) {
        Repositories store = site.read();
        CycleStatus status = store.cycles().lastCycle();
        Group holder = actor.find(status.directory(), group);
        LocalDate last = DateRange.earlier(to, status.today());
        RowHistory<Allocation> terms = store.allocations().read();
        Allocation allocation = AllocationLedger.current(terms.current(), last).get(holder.name());
        if (allocation == null) {
            throw new BadInputException(holder.name() + " has no allocation; hpcbudget status " + Text.shellWord(group)
                    + " shows its budget");
        }
        DateRange days = new DateRange(allocation.start(), last);
        List<AllocationLedger.Line> lines = new ArrayList<>();
        AllocationStatus closing = new AllocationLedger(
                        terms,
                        DailyUsage.of(store.usage().read(days), days),
                        store.entries().read())
                .through(last, allocation, holder.account(), lines::add);
        return new Statement(
                lines.stream().filter(line -> !line.day().isBefore(from)).toList(), closing);
    }
}
