package hpcbudget.core.app.service;

import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import hpcbudget.core.ledger.fund.Fund;
import hpcbudget.core.ledger.fund.FundLine;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.policy.allocation.Allocation;
import hpcbudget.core.policy.allocation.AllocationLedger;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.report.finance.FundStatement;
import hpcbudget.core.report.mail.GroupSections;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** An allocation's ledger in service units, and any group's in dollars. */
public record StatementService(Site site, Actor actor) {
    public record Statement(List<AllocationLedger.Line> lines, AllocationStatus closing) {}

    /** Whether the group has an allocation, whose statement is in units unless dollars are asked for. */
    public boolean hasAllocation(String group) {
        Repositories store = site.read();
        GroupName name =
                actor.find(store.cycles().lastCycle().directory(), group).name();
        return store.allocations().read().current().stream()
                .anyMatch(allocation -> allocation.group().equals(name));
    }

    /** Of a group, or of one of its funds or members. With no first day it covers all that its balances rest on, and at least the last weeks. */
    public FundStatement inDollars(
            String group, Optional<String> fund, Optional<String> user, Optional<LocalDate> from, LocalDate to) {
        Repositories store = site.read();
        CycleStatus status = store.cycles().lastCycle();
        GroupStatus holder = actor.find(status, group);
        GroupName name = holder.group().name();
        if (user.filter(member -> !actor.sees(name, member)).isPresent()) {
            throw new ForbiddenException("only an owner of " + name + " may see another member's statement");
        }
        LocalDate last = DateRange.earlier(to, status.today());
        if (from.filter(last::isBefore).isPresent()) {
            throw new BadInputException(
                    "--from: " + from.get() + " is after the statement's last day, " + last + "; give an earlier one");
        }
        FundLedgers ledgers = new FundLedgers(
                site.settings(),
                store,
                status.today(),
                from.orElse(DateRange.mondayOf(last).minusWeeks(GroupSections.WEEKS_SHOWN)));
        Set<String> known = Stream.concat(
                        ledgers.funds(name).funds().stream().map(Fund::name), Stream.of(FundRow.UNFUNDED))
                .collect(toCollection(LinkedHashSet::new));
        if (fund.filter(wanted -> known.stream().noneMatch(wanted::equalsIgnoreCase))
                .isPresent()) {
            throw new BadInputException(
                    "--fund: " + name + " has no fund " + Text.quote(fund.get()) + "; give one of " + Text.list(known));
        }
        List<FundLine> lines = new ArrayList<>();
        ledgers.draw(holder, last, lines::add);
        lines.removeIf(line -> !fund.map(line.fund()::equalsIgnoreCase).orElse(true)
                || !user.map(line.user()::equals).orElse(true));
        return FundStatement.of(
                name,
                user.map(member -> member + " in ").orElse("")
                        + name
                        + fund.map(wanted -> "'s fund " + wanted).orElse(""),
                new DateRange(
                        from.or(() -> lines.stream().findFirst().map(FundLine::day))
                                .orElse(last),
                        last),
                lines,
                ledgers.settledThrough(),
                member -> actor.sees(name, member));
    }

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

    /** What a statement that is not in dollars counts. */
    public String unitName() {
        return site.settings().unitName();
    }
}
