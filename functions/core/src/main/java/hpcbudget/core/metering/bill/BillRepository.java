package hpcbudget.core.metering.bill;

import static java.time.temporal.ChronoUnit.DAYS;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.ValidSummaryRepository;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** Keeps the bill by day. A read replaces the days that it covers; what it replaces is kept as an earlier revision. */
public final class BillRepository {
    /** The lines of one day, and when they were first seen as they are. */
    public record Day(Instant readAt, List<CostLine> lines) {}

    /** The last complete read, and the first day that any read has covered. */
    public record Cursor(Instant readAt, String basis, LocalDate firstDay) {}

    private static final RecordType<Day> DAYS = new RecordType<>("cost", Day.class);
    private static final RecordType<Day> REPLACED = new RecordType<>("cost-replaced", Day.class);
    private static final RecordType<Cursor> CURSOR = new RecordType<>("cost-cursor", Cursor.class);

    /** Cost Explorer serves the current month and this many before it, at the least. */
    private static final int MONTHS_SERVED = 12;

    private final StoreSession session;
    private final CostRules rules;

    public BillRepository(StoreSession session, CostRules rules) {
        this.session = session;
        this.rules = rules;
    }

    /**
     * Reads the bill if a read is due.
     *
     * @param needed the first day that any decision looks at
     */
    public void refresh(CostSource source, LocalDate needed, Instant now) {
        LocalDate today = DateRange.dayOf(now);
        LocalDate oldest = today.withDayOfMonth(1).minusMonths(MONTHS_SERVED);
        LocalDate wanted = DateRange.later(oldest, needed);
        Optional<Cursor> cursor =
                CURSOR.read(session).filter(last -> last.basis().equals(source.key()));
        Optional<LocalDate> first = source.billedPerRequest()
                ? firstDayDue(cursor, wanted, now).map(day -> DateRange.later(oldest, day))
                : Optional.of(DateRange.earlier(oldest, needed));
        if (first.isEmpty()) {
            return;
        }
        DateRange days = new DateRange(first.get(), today);
        List<CostLine> bill = source.read(days);
        if (source.billedPerRequest()
                && rules.split() == CostRules.Split.NONE
                && !namesAGroup(bill)
                && namesAGroup(lines(days))) {
            throw new UnavailableException("It now has no cost for any group from " + days
                    + ", where it had some before. Check the tag and the filters under costs.costExplorer.");
        }
        List<Write> writes = revise(days, bill, now);
        LocalDate firstDay =
                DateRange.earlier(days.first(), cursor.map(Cursor::firstDay).orElse(today));
        writes.add(CURSOR.put(new Cursor(now, source.key(), firstDay)));
        session.commitInPieces(writes);
    }

    /** Has the next cycle read the bill afresh, unless the last read was before today. */
    public static void rewindTo(StoreSession session, LocalDate today) {
        if (CURSOR.read(session)
                .filter(cursor -> !DateRange.dayOf(cursor.readAt()).isBefore(today))
                .isPresent()) {
            session.commit(List.of(CURSOR.delete()));
        }
    }

    public List<CostLine> lines(DateRange days) {
        return session.days(DAYS, days).values().stream()
                .flatMap(day -> day.lines().stream())
                .toList();
    }

    /** The last day whose bill is not expected to grow. */
    public Optional<LocalDate> settledThrough() {
        return CURSOR.read(session).map(this::settledThrough);
    }

    /** The settled days that have settled, or whose lines have changed, on or after a day. AWS restates only the last two months. */
    public SortedSet<LocalDate> settledOrRestatedSince(LocalDate since) {
        LocalDate last = settledThrough().orElse(LocalDate.MIN);
        SortedSet<LocalDate> days = new TreeSet<>(new DateRange(since.minusDays(rules.settleDays() + 1L), last).days());
        session.days(DAYS, new DateRange(since.minusMonths(2), last)).forEach((day, bill) -> {
            if (!DateRange.dayOf(bill.readAt()).isBefore(since)) {
                days.add(LocalDate.parse(day));
            }
        });
        return days;
    }

    private LocalDate settledThrough(Cursor cursor) {
        return DateRange.dayOf(cursor.readAt()).minusDays(rules.settleDays() + 1L);
    }

    private Optional<LocalDate> firstDayDue(Optional<Cursor> cursor, LocalDate wanted, Instant now) {
        if (cursor.isEmpty() || wanted.isBefore(cursor.get().firstDay())) {
            return Optional.of(wanted);
        }
        Cursor last = cursor.get();
        LocalDate today = DateRange.dayOf(now);
        LocalDate lastRead = DateRange.dayOf(last.readAt());
        LocalDate unsettled = settledThrough(last).plusDays(1);
        LocalDate monday = DateRange.mondayOf(today);
        if (lastRead.isBefore(monday)) {
            // AWS restates a month until it closes, early in the next. Once a week, look back that far from the last
            // read.
            return Optional.of(DateRange.earlier(
                    unsettled, lastRead.plusDays(1).minusWeeks(3).withDayOfMonth(1)));
        }
        if (lastRead.isBefore(today)) {
            return Optional.of(DateRange.earlier(unsettled, monday.minusWeeks(1)));
        }
        return now.isBefore(last.readAt().plus(rules.refresh())) ? Optional.empty() : Optional.of(unsettled);
    }

    private static boolean namesAGroup(List<CostLine> lines) {
        return lines.stream().anyMatch(line -> !line.group().isBlank());
    }

    /** Invalidates the summaries of the days that differ, and gives the writes that replace them. */
    private List<Write> revise(DateRange days, List<CostLine> bill, Instant now) {
        Map<LocalDate, List<CostLine>> byDay = bill.stream().collect(groupingBy(CostLine::day));
        Map<String, Day> stored = session.days(DAYS, days);
        List<LocalDate> changed = new ArrayList<>();
        List<Write> writes = new ArrayList<>();
        for (LocalDate day : days.days()) {
            List<CostLine> lines = byDay.getOrDefault(day, List.of());
            Day before = stored.get(day.toString());
            if (same(lines, before == null ? List.of() : before.lines())) {
                continue;
            }
            if (before != null) {
                writes.add(REPLACED.put(day + "/" + before.readAt(), before));
            }
            writes.add(DAYS.put(day.toString(), new Day(now, lines)));
            changed.add(day);
        }
        new ValidSummaryRepository(session).invalidate(changed);
        return writes;
    }

    /** The order of a bill's lines means nothing. */
    private static boolean same(List<CostLine> one, List<CostLine> other) {
        return one.equals(other) || tally(one).equals(tally(other));
    }

    private static Map<CostLine, Long> tally(List<CostLine> lines) {
        return lines.stream().collect(groupingBy(line -> line, counting()));
    }
}
