package hpcbudget.slurm.sacct;

import hpcbudget.core.metering.rate.JobAttempt;
import java.util.regex.Pattern;

/**
 * Reads an {@code Elapsed} such as {@code 12:30}. Slurm means minutes and seconds by that, and a spreadsheet hours and
 * minutes, so the job's start and end are asked.
 */
final class ShortDurations {
    private static final Pattern FORM = Pattern.compile("\\d{1,5}:[0-5]\\d");
    private static final int LONGEST = "99999:59".length();
    private static final long MINUTE = 60;

    /** The clocks may have gone back during the job, in a zone that was not given. */
    private static final long CLOCK_CHANGE = 3600;

    private final Runnable unsettled;
    private boolean inHours;

    ShortDurations(Runnable unsettled) {
        this.unsettled = unsettled;
    }

    static boolean isShort(Row row, int position) {
        int length = row.length(position);
        return length > 3
                && length <= LONGEST
                && row.charAt(position, length - 3) == ':'
                && (length < 6 || row.charAt(position, length - 6) != ':')
                && FORM.matcher(row.text(position)).matches();
    }

    long elapsed(Row row, int position, long start, long end) {
        long asMinutes = Durations.seconds(row.text(position));
        long asHours = asMinutes * MINUTE;
        if (asMinutes == 0) {
            return 0;
        }
        if (start == JobAttempt.UNKNOWN || end == JobAttempt.UNKNOWN) {
            unsettled.run();
            return likeTheLast(row, position);
        }
        long span = end - start;
        inHours = asHours < span + CLOCK_CHANGE + MINUTE && Math.abs(span - asHours) < Math.abs(span - asMinutes);
        // The spreadsheet has dropped the seconds, which the times may still have.
        return !inHours ? asMinutes : Math.abs(span - asHours) < MINUTE ? span : asHours;
    }

    /** As the last job that had a start and an end showed, and else as Slurm means it. */
    long likeTheLast(Row row, int position) {
        return inHours ? Durations.seconds(row.text(position)) * MINUTE : Durations.seconds(row, position);
    }
}
