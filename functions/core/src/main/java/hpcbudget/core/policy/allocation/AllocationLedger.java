package hpcbudget.core.policy.allocation;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.ledger.BalanceId;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.metering.job.DailyUsage;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An allocation's balance, as a fold over its terms, usage and entries. Nothing of it is stored, so it cannot depend on when cycles ran. */
public final class AllocationLedger {
    public enum Kind {
        OPENING,
        GRANT,
        LAPSE,
        ENTRY,
        USAGE
    }

    /** One line of a statement, with the balance after it. */
    public record Line(
            LocalDate day,
            Kind kind,
            ServiceUnits amount,
            ServiceUnits balance,
            @Nullable LedgerEntry entry) {}

    private final RowHistory<Allocation> allocations;
    private final DailyUsage usage;
    private final Entries entries;

    public AllocationLedger(RowHistory<Allocation> allocations, DailyUsage usage, Entries entries) {
        this.allocations = allocations;
        this.usage = usage;
        this.entries = entries;
    }

    /** For each group, the allocation that started last by a day, or if none has, its first. */
    public static Map<GroupName, Allocation> current(List<Allocation> allocations, LocalDate day) {
        Map<GroupName, Allocation> current = new LinkedHashMap<>();
        allocations.stream()
                .sorted(comparing(Allocation::start))
                .forEach(allocation -> current.merge(
                        allocation.group(),
                        allocation,
                        (earlier, later) -> later.start().isAfter(day) ? earlier : later));
        return current;
    }

    /** Each day has its grant, then its lapse, then its entries and usage. */
    public AllocationStatus through(LocalDate last, Allocation allocation, AccountName account, Consumer<Line> lines) {
        DateRange days = new DateRange(allocation.start(), last);
        Map<LocalDate, List<Entries.Posted>> posted = entries.posted(BalanceId.units(allocation.group()), days).stream()
                .collect(groupingBy(Entries.Posted::day));
        RowVersions<Allocation> terms = allocations.under(allocation.storageKey());
        Running running = new Running(lines);
        Allocation today = allocation;
        for (DateRange stretch : terms.stretches(days)) {
            today = terms.inForceElseNext(stretch.first(), rows -> Optional.ofNullable(rows.get(allocation.key())))
                    .orElse(today);
            for (LocalDate day : stretch.days()) {
                running.open(day, today);
                for (Entries.Posted line : posted.getOrDefault(day, List.of())) {
                    running.post(day, Kind.ENTRY, new ServiceUnits(line.micros()), line.entry());
                }
                running.post(day, Kind.USAGE, usage.units(account, day).times(-1), null);
            }
        }
        return new AllocationStatus(
                today,
                last,
                running.total(Kind.OPENING).plus(running.total(Kind.GRANT)),
                running.total(Kind.LAPSE).times(-1),
                running.total(Kind.ENTRY),
                running.total(Kind.USAGE).times(-1));
    }

    private static final class Running {
        private final Consumer<Line> lines;
        private final Map<Kind, ServiceUnits> totals = new EnumMap<>(Kind.class);
        private ServiceUnits balance = ServiceUnits.ZERO;

        Running(Consumer<Line> lines) {
            this.lines = lines;
        }

        void open(LocalDate day, Allocation terms) {
            if (day.equals(terms.start())) {
                post(day, Kind.OPENING, terms.perDay().times(terms.rules().openingDays()), null);
            } else if (!day.isAfter(terms.end())) {
                post(day, Kind.GRANT, terms.perDay(), null);
            }
            ServiceUnits most = terms.maxBalance(day);
            if (balance.exceeds(most)) {
                post(day, Kind.LAPSE, most.minus(balance), null);
            }
        }

        void post(LocalDate day, Kind kind, ServiceUnits amount, @Nullable LedgerEntry entry) {
            if (amount.micros() != 0) {
                balance = balance.plus(amount);
                totals.merge(kind, amount, ServiceUnits::plus);
                lines.accept(new Line(day, kind, amount, balance, entry));
            }
        }

        ServiceUnits total(Kind kind) {
            return totals.getOrDefault(kind, ServiceUnits.ZERO);
        }
    }
}
