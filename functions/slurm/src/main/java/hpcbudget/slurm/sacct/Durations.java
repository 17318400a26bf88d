package hpcbudget.slurm.sacct;

import hpcbudget.core.common.Text;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as Slurm, pandas and spreadsheets write them. Each parser refuses with an {@link IllegalArgumentException}. */
public final class Durations {
    private static final int CLOCK_LENGTH = "HH:MM:SS".length();
    private static final Pattern CLOCK = Pattern.compile(
            "(?:(\\d{1,9})(?:-| days?,? ))?(?:(\\d{1,9}):)?(\\d{1,9}):(\\d{1,2})(?:[.,]\\d+)?(?:\\h([AP])M)?");

    private static final Pattern ISO = Pattern.compile("P(\\d{1,9}D)?T(?=\\d)(\\d{1,9}H)?(\\d{1,9}M)?(\\d{1,9}S)?");

    private Durations() {}

    /** The cell of a job's {@code Elapsed} or {@code Timelimit}, in which {@code sacct} writes {@code [D-]HH:MM:SS}. */
    static long seconds(Row row, int position) {
        int clock = row.length(position) - CLOCK_LENGTH;
        if (clock >= 0
                && clock < 9
                && row.charAt(position, clock + 2) == ':'
                && row.charAt(position, clock + 5) == ':') {
            long days =
                    clock == 0 ? 0 : row.charAt(position, clock - 1) == '-' ? row.digits(position, 0, clock - 1) : -1;
            long hours = row.digits(position, clock, 2);
            long minutes = row.digits(position, clock + 3, 2);
            long seconds = row.digits(position, clock + 6, 2);
            if ((days | hours | minutes | seconds) >= 0) {
                return ((days * 24 + hours) * 60 + minutes) * 60 + seconds;
            }
        }
        String text = Cells.plain(row.text(position));
        if (text.matches("\\d:\\d\\d|\\d+:\\d\\d\\h[AP]M")) {
            throw new IllegalArgumentException(
                    Text.quote(text)
                            + " could be hours and minutes, or minutes and seconds (in a spreadsheet, give the column the format [h]:mm:ss)");
        }
        if (text.matches("\\d*[.,]?\\d+")) {
            throw new IllegalArgumentException(
                    Text.quote(text)
                            + " could be days, hours or seconds (in a spreadsheet, give the column the format [h]:mm:ss; head a column of seconds ElapsedRaw)");
        }
        return seconds(text);
    }

    public static long seconds(String text) {
        Matcher clock = CLOCK.matcher(text);
        if (clock.matches() && (clock.group(1) == null || clock.group(2) != null)) {
            long hours = clock.group(5) == null
                    ? part(clock, 2)
                    : part(clock, 2) % 12 + (clock.group(5).equals("P") ? 12 : 0);
            return ((part(clock, 1) * 24 + hours) * 60 + part(clock, 3)) * 60 + part(clock, 4);
        }
        if (ISO.matcher(text).matches()) {
            return Duration.parse(text).toSeconds();
        }
        throw new IllegalArgumentException(Text.quote(text) + " is not a duration such as 1-02:30:00");
    }

    private static long part(Matcher clock, int group) {
        return clock.group(group) == null ? 0 : Long.parseLong(clock.group(group));
    }
}
