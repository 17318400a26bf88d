package hpcbudget.core.metering.job;

import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Keeps the rows that were set aside, so that the administrator hears of each even if the cycle that met it was cut short. */
public record SetAsideJobRepository(StoreSession session) {
    /** The rows by their job's id, each with the last day on which Slurm gave it. */
    public record Rows(SortedMap<String, Row> byId) {}

    public record Row(SetAsideJob job, LocalDate lastSeen) {}

    private static final RecordType<Rows> ROWS = new RecordType<>("jobs-set-aside", Rows.class).perCluster();
    private static final int DAYS_KEPT = 7;

    public List<SetAsideJob> all() {
        return read().values().stream().map(Row::job).toList();
    }

    /** Notes what one read gave. A row goes once its job can be read, or a week after Slurm last gave it. */
    void note(List<SetAsideJob> setAside, List<JobAttempt> readable, LocalDate today) {
        SortedMap<String, Row> before = read();
        SortedMap<String, Row> after = new TreeMap<>(before);
        readable.forEach(job -> after.remove(job.rawId()));
        setAside.forEach(job -> after.put(job.rawId(), new Row(job, today)));
        after.values().removeIf(row -> row.lastSeen().plusDays(DAYS_KEPT).isBefore(today));
        replace(before, after);
    }

    /** Rows that Slurm gave under a wrong clock would outlast their week. Those that it still has come back when the jobs are read again. */
    public void rewindTo(LocalDate today) {
        SortedMap<String, Row> before = read();
        SortedMap<String, Row> after = new TreeMap<>(before);
        after.values().removeIf(row -> row.lastSeen().isAfter(today));
        replace(before, after);
    }

    private void replace(SortedMap<String, Row> before, SortedMap<String, Row> after) {
        if (!after.equals(before)) {
            session.commit(List.of(after.isEmpty() ? ROWS.delete() : ROWS.put(new Rows(after))));
        }
    }

    private SortedMap<String, Row> read() {
        return ROWS.read(session).map(Rows::byId).orElseGet(TreeMap::new);
    }
}
