package hpcbudget.core.metering;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** Marks the days whose machines and jobs are as they were when they were last metered. */
public record ValidMeterRepository(StoreSession session) {
    /** How far back the meter looks to tell whether a job is its machine's first. A job that is recorded late can change days that much later. */
    public static final Duration FIRST_JOB_SEARCH = Duration.ofDays(31);

    private static final RecordType<Days> VALID = new RecordType<>("meter-valid", Days.class);

    /**
     * The days, and the rules under which they were metered.
     *
     * @param bootSeconds how far before its start a job changes the meter; {@code idleSeconds} is how far after its end
     */
    public record Days(long bootSeconds, long idleSeconds, boolean spread, SortedSet<LocalDate> days) {
        public Days including(LocalDate day) {
            SortedSet<LocalDate> more = new TreeSet<>(days);
            more.add(day);
            return with(more);
        }

        public Days with(SortedSet<LocalDate> others) {
            return new Days(bootSeconds, idleSeconds, spread, others);
        }
    }

    /** The seconds, both included, in which a job or a machine differs from before. */
    public record Change(long from, long to) {}

    public Optional<Days> read() {
        return VALID.read(session);
    }

    public Write marking(Days days) {
        return VALID.put(days);
    }

    /** To be called before the change is written. A crash between the two only has a day metered again. */
    public void invalidate(Collection<Change> changes) {
        if (changes.isEmpty()) {
            return;
        }
        // Clusters record jobs at the same time. None may write back a day that another has just taken out.
        session.exclusively(() -> read().ifPresent(valid -> unmark(valid, changes)));
    }

    /** Has today and any later day metered again. */
    public void rewindTo(LocalDate today) {
        read().ifPresent(valid -> session.commit(
                List.of(marking(valid.with(new TreeSet<>(valid.days().headSet(today)))))));
    }

    private void unmark(Days valid, Collection<Change> changes) {
        SortedSet<LocalDate> left = new TreeSet<>(valid.days());
        for (Change change : changes) {
            left.subSet(
                            DateRange.dayOf(change.from() - valid.bootSeconds()),
                            DateRange.dayOf(change.to() + valid.idleSeconds()).plusDays(1))
                    .clear();
        }
        if (left.size() < valid.days().size()) {
            session.commit(List.of(marking(valid.with(left))));
        }
    }
}
