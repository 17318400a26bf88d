package hpcbudget.core.ledger.fund;

import static java.util.Comparator.comparing;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.ledger.BalanceId;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.metering.job.JobOwner;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One group's entries, by the day on which each takes effect: an adjustment on its own, and a refund or a move on that of the cost. */
final class EntriesByDay {
    /** One day's cost that an entry refunds or moves. */
    record Correction(LedgerEntry entry, LedgerEntry.Cost cost) {}

    /** A job that has been refunded cannot be moved, so of two entries at one instant the move came first. */
    private static final Comparator<Correction> ORDER = comparing(
                    (Correction each) -> each.entry().at())
            .thenComparing(each -> each.entry().move() == null);

    private final Map<LocalDate, List<Entries.Line>> adjustments = new HashMap<>();
    private final Map<LocalDate, List<Correction>> corrections = new HashMap<>();

    /** It answers only for that day and later ones. */
    EntriesByDay(Entries entries, GroupName group, LocalDate first) {
        for (Entries.Line line : entries.from(BalanceId.dollars(group), first)) {
            LedgerEntry entry = line.entry();
            if (entry.costs().isEmpty() && entry.jobs().isEmpty()) {
                adjustments
                        .computeIfAbsent(entry.day(), unused -> new ArrayList<>())
                        .add(line);
            }
            for (LedgerEntry.Cost cost : costs(line, group)) {
                if (cost.group().equals(group)) {
                    corrections
                            .computeIfAbsent(cost.day(), unused -> new ArrayList<>())
                            .add(new Correction(entry, cost));
                }
            }
        }
        corrections.values().forEach(ofDay -> ofDay.sort(ORDER));
    }

    List<Entries.Line> adjustments(LocalDate day) {
        return adjustments.getOrDefault(day, List.of());
    }

    List<Correction> corrections(LocalDate day) {
        return corrections.getOrDefault(day, List.of());
    }

    boolean anyOn(LocalDate day) {
        return adjustments.containsKey(day) || corrections.containsKey(day);
    }

    /** A refund of the first format does not say which days it is for. */
    private static List<LedgerEntry.Cost> costs(Entries.Line line, GroupName group) {
        LedgerEntry entry = line.entry();
        return entry.costs().isEmpty() && !entry.jobs().isEmpty()
                ? List.of(new LedgerEntry.Cost(group, entry.day(), JobOwner.NOBODY, new Money(line.micros())))
                : entry.costs();
    }
}
