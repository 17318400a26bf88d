package hpcbudget.core.metering.rate;

/** Finds the rows of a dump without {@code Submit} that may or may not be an attempt that it has already given. */
public final class RepeatedIds {
    private static final int START = 0;
    private static final int END = 1;

    /** For each id, the last row that was not of a running job. */
    private final AttemptTable last = new AttemptTable(END + 1);

    /** With no start, any repeat is in doubt. With one, a row is that starts at another time than the last but overlaps it. */
    public boolean isInDoubt(JobAttempt job) {
        if (!job.finished() && !job.state().isEmpty()) {
            return false;
        }
        int known = last.size();
        int row = last.rowOf(job, 0);
        boolean overlaps = job.began() != last.get(row, START)
                && job.began() < last.get(row, END)
                && job.ended() > last.get(row, START);
        last.set(row, START, job.began());
        last.set(row, END, job.ended());
        return row < known && (job.start() == JobAttempt.UNKNOWN || overlaps);
    }
}
