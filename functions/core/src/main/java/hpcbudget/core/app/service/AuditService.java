package hpcbudget.core.app.service;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.ledger.fund.MemberCap;
import hpcbudget.core.store.AuditEvent;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Who changed what. */
public record AuditService(Site site, Actor actor) {
    public record Line(Instant at, String by, String what, String reason) {}

    /** A file that was edited where it lies carries no author. */
    private static final String CONFIGURATION = "the configuration";

    public AuditService {
        actor.requireFinance("read the audit");
    }

    public List<Line> since(LocalDate first) {
        Repositories store = site.read();
        Collection<AuditEvent> events = store.auditEvents();
        Map<LocalDate, List<AuditEvent>> pushes = events.stream()
                .filter(event -> event.what().equals(AuditEvent.PUSH))
                .collect(groupingBy(event -> DateRange.dayOf(event.at())));
        Stream<RowChanges.Change> edits = Stream.concat(
                store.renames().read().all().stream()
                        .map(rename -> new RowChanges.Change(
                                DateRange.dayOf(rename.at()), "rename " + rename.from() + " to " + rename.to())),
                SheetChanges.in(store));
        return Stream.of(
                        edits.map(edit -> signed(edit, pushes.getOrDefault(edit.day(), List.of()))),
                        store.entries().all().stream()
                                .map(entry -> new Line(entry.at(), entry.by(), what(entry), entry.reason())),
                        store.caps().byGroup().values().stream().flatMap(AuditService::caps),
                        events.stream().map(event -> new Line(event.at(), event.by(), event.what(), event.reason())),
                        store.orders().all().stream()
                                .map(order -> new Line(order.at(), order.by(), order.request(), order.reason())))
                .flatMap(each -> each)
                .filter(line -> !DateRange.dayOf(line.at()).isBefore(first))
                .sorted(comparing(Line::at))
                .toList();
    }

    /** A day's edits are kept as one, so any of those who pushed on that day may have made it. */
    private static Line signed(RowChanges.Change edit, List<AuditEvent> pushes) {
        return new Line(
                pushes.stream().map(AuditEvent::at).max(naturalOrder()).orElse(DateRange.startOf(edit.day())),
                pushes.isEmpty()
                        ? CONFIGURATION
                        : pushes.stream().map(AuditEvent::by).distinct().collect(joining(" or ")),
                edit.what(),
                "");
    }

    /** What was asked of a job names neither its group nor what it came to. */
    private static String what(LedgerEntry entry) {
        LedgerEntry.Move move = entry.move();
        if (move != null && !move.jobs().isEmpty()) {
            return entry.request() + ": " + Money.sum(entry.costs().stream().map(LedgerEntry.Cost::amount)) + " of "
                    + Text.list(entry.costs().stream()
                            .map(LedgerEntry.Cost::group)
                            .distinct()
                            .toList());
        }
        return entry.jobs().isEmpty()
                ? entry.request()
                : entry.request() + ": "
                        + entry.postings().stream()
                                .map(posting -> (posting.unit() == BalanceUnit.USD
                                                ? new Money(posting.micros()).toString()
                                                : new ServiceUnits(posting.micros()) + " units")
                                        + " to " + posting.group())
                                .collect(joining(", "));
    }

    /** One group's, each with the cap that it replaced. */
    private static Stream<Line> caps(List<MemberCap> history) {
        Map<String, MemberCap> latest = new HashMap<>();
        List<Line> lines = new ArrayList<>();
        for (MemberCap cap : history) {
            String before = Optional.ofNullable(latest.put(cap.user(), cap))
                    .filter(earlier -> earlier.amount() != null)
                    .map(earlier -> "; it was " + earlier.amount() + " from " + earlier.from())
                    .orElse("");
            lines.add(new Line(cap.at(), cap.by(), cap.request() + before, cap.reason()));
        }
        return lines.stream();
    }
}
