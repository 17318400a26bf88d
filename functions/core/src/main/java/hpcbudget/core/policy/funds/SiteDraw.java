package hpcbudget.core.policy.funds;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.group.Group;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.ledger.fund.DailyCost;
import hpcbudget.core.ledger.fund.FundCheckpoint;
import hpcbudget.core.ledger.fund.FundCheckpoints;
import hpcbudget.core.ledger.fund.FundLedger;
import hpcbudget.core.ledger.fund.GroupFunds;
import hpcbudget.core.policy.UnitPrice;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** Draws the funds of all groups together, month by month, each from the latest checkpoint that still holds for it. */
final class SiteDraw {
    private record Drawing(
            GroupName group, FundLedger ledger, DailyCost cost, ToLongFunction<DateRange> costChecksum) {}

    private final FundCheckpoints checkpoints;
    private final DailyCosts costs;
    private final Entries entries;
    private final List<Drawing> all = new ArrayList<>();

    SiteDraw(FundCheckpoints checkpoints, DailyCosts costs, Entries entries) {
        this.checkpoints = checkpoints;
        this.costs = costs;
        this.entries = entries;
    }

    /** The ledger has drawn nothing until {@link #drawThrough} is called. */
    FundLedger add(Group group, GroupFunds funds, UnitPrice price) {
        FundLedger ledger = new FundLedger(funds, entries, line -> {});
        all.add(new Drawing(group.name(), ledger, costs.of(group, price), days -> costs.checksum(group, days)));
        return ledger;
    }

    /** Only days that have settled go into a checkpoint. */
    void drawThrough(LocalDate today, LocalDate settled) {
        LocalDate last = DateRange.earlier(settled, today.minusDays(1));
        List<LocalDate> saved = checkpoints.days();
        resume(saved.stream()
                .filter(day -> !day.isAfter(last))
                .sorted(Comparator.reverseOrder())
                .toList());
        LocalDate day = all.stream().map(each -> each.ledger().day()).reduce(last, DateRange::earlier);
        while (day.isBefore(last)) {
            day = DateRange.earlier(YearMonth.from(day.plusDays(1)).atEndOfMonth(), last);
            List<Drawing> advanced = advance(day);
            if (YearMonth.from(day).plusMonths(FundCheckpoints.MONTHS_KEPT).isAfter(YearMonth.from(last))) {
                save(day, advanced, saved.contains(day) ? checkpoints.on(day) : List.of());
            }
            costs.forget();
        }
        advance(today);
    }

    private void resume(List<LocalDate> latestFirst) {
        Map<GroupName, Drawing> behind =
                all.stream().collect(toMap(Drawing::group, each -> each, (one, other) -> one, HashMap::new));
        for (LocalDate day : latestFirst) {
            behind.values().removeIf(each -> !each.ledger().day().isBefore(day));
            if (behind.isEmpty()) {
                return;
            }
            for (FundCheckpoint checkpoint : checkpoints.on(day)) {
                Optional.ofNullable(behind.get(checkpoint.group()))
                        .ifPresent(each -> each.ledger().resume(checkpoint, day, each.costChecksum()));
            }
        }
    }

    private List<Drawing> advance(LocalDate day) {
        List<Drawing> behind =
                all.stream().filter(each -> each.ledger().day().isBefore(day)).toList();
        behind.forEach(each -> each.ledger().drawThrough(day, each.cost()));
        return behind;
    }

    private void save(LocalDate day, List<Drawing> advanced, List<FundCheckpoint> others) {
        Map<GroupName, FundCheckpoint> groups = new TreeMap<>();
        others.forEach(checkpoint -> groups.put(checkpoint.group(), checkpoint));
        advanced.forEach(each -> groups.put(each.group(), each.ledger().checkpoint(each.costChecksum())));
        checkpoints.save(day, List.copyOf(groups.values()));
    }
}
