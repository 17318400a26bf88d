package hpcbudget.core.metering.meter;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.ValidCheckpointRepository;
import hpcbudget.core.metering.ValidMeterRepository;
import hpcbudget.core.metering.ValidSummaryRepository;
import hpcbudget.core.store.ExportQueue;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Keeps each metered day, and beside it the readings of its jobs, filed as the jobs are. */
public record MeterRepository(StoreSession session) {
    private static final RecordType<MeterDay> DAYS = new RecordType<>("meter-days", MeterDay.class);
    private static final RecordType<JobReading.Batch> JOBS = new RecordType<>("meter-jobs", JobReading.Batch.class);

    public Optional<MeterDay> day(LocalDate day) {
        return session.get(DAYS, day.toString());
    }

    public SortedMap<LocalDate, MeterDay> days(DateRange days) {
        SortedMap<LocalDate, MeterDay> found = new TreeMap<>();
        session.days(DAYS, days).forEach((day, metered) -> found.put(LocalDate.parse(day), metered));
        return found;
    }

    /** Every reading of the attempts that are filed under a day. */
    public Collection<JobReading.Batch> ofJobsFiledUnder(LocalDate filed) {
        return session.days(JOBS, DateRange.of(filed)).values();
    }

    /** The days that need not be metered again: none, if the rules have changed. */
    ValidMeterRepository.Days validUnder(Meter.Rules rules) {
        ValidMeterRepository.Days none = new ValidMeterRepository.Days(
                rules.margins().boot().toSeconds(),
                rules.margins().idle().toSeconds(),
                rules.spread(),
                new TreeSet<>());
        return new ValidMeterRepository(session)
                .read()
                .filter(stored -> stored.with(none.days()).equals(none))
                .orElse(none);
    }

    /** Writes what differs. The mark comes last, so a crash only has the day metered again. */
    void save(
            LocalDate day,
            MeterDay metered,
            SortedMap<LocalDate, List<JobReading>> readings,
            ValidMeterRepository.Days valid) {
        Optional<MeterDay> before = day(day);
        SortedSet<LocalDate> filedDays = new TreeSet<>(readings.keySet());
        before.ifPresent(known -> filedDays.addAll(known.filedDays()));
        List<Write> writes = new ArrayList<>();
        for (LocalDate filed : filedDays) {
            String key = filed + "/" + day;
            Optional<JobReading.Batch> batch =
                    Optional.ofNullable(readings.get(filed)).map(found -> new JobReading.Batch(day, found));
            if (!batch.equals(session.get(JOBS, key))) {
                writes.add(ExportQueue.RUNNING_JOBS.add(filed));
                writes.add(batch.map(found -> JOBS.put(key, found)).orElseGet(() -> JOBS.delete(key)));
            }
        }
        if (!before.equals(Optional.of(metered))) {
            new ValidSummaryRepository(session).invalidate(List.of(day));
            new ValidCheckpointRepository(session).invalidate(day);
            writes.add(DAYS.put(day.toString(), metered));
        }
        ValidMeterRepository marks = new ValidMeterRepository(session);
        if (!marks.read().equals(Optional.of(valid))) {
            writes.add(marks.marking(valid));
        }
        session.commitInPieces(writes);
    }
}
