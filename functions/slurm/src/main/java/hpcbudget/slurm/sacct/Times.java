package hpcbudget.slurm.sacct;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.common.Text;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.RunTime;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Reads the times of a dump's rows, as seconds since the epoch. It refuses with an {@link IllegalArgumentException}. */
final class Times {
    /** A time on a wall clock. It has two meanings in the hour that repeats when the clocks go back, and else one. */
    record Reading(long first, long second) {
        static final Reading UNKNOWN = exactly(JobAttempt.UNKNOWN);

        static Reading exactly(long time) {
            return new Reading(time, time);
        }

        boolean isAmbiguous() {
            return first != second;
        }
    }

    private static final int STANDARD_LENGTH = "2025-03-31T08:00:00".length();
    private static final long SECONDS_IN_DAY = 86_400;
    private static final long LAST_EPOCH_SECOND = 9_999_999_999L;
    private static final Pattern EPOCH = Pattern.compile("(\\d{1,10})(?:\\.0+)?");
    private static final Pattern CLOCK = Pattern.compile(
            "(?i)[T,_\\h-]+(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,]\\d+)?)?(?:\\h?([AP])M)?(?:\\h?(Z|UTC|GMT)?([+-]\\d\\d(?::?\\d\\d)?)?)(?=$|\\h)");

    private final ZoneRules zone;
    private final DateReader dates;
    private final Runnable noSeconds;
    private final boolean utc;

    // Most times are on the same day as the one before.
    private int lastDate = -1;
    private long lastMidnight;

    /** The zone is that of times that give none. */
    Times(ZoneId zone, DateReader dates, Runnable noSeconds) {
        this.zone = zone.getRules();
        this.utc = zone.normalized().equals(ZoneOffset.UTC);
        this.dates = dates;
        this.noSeconds = noSeconds;
    }

    /** When a job ran. Of the meanings that its start and end can have, those are taken that hold its elapsed time most closely, and that do not put its start before its submission. */
    static RunTime settle(long submit, Reading start, Reading end, long elapsed) {
        if (!start.isAmbiguous() && !end.isAmbiguous()) {
            return new RunTime(start.first(), end.first(), elapsed);
        }
        // With no Submit, an attempt is known by its start, which must not move once its end is known.
        return LongStream.of(start.first(), submit == JobAttempt.UNKNOWN ? start.first() : start.second())
                .boxed()
                .flatMap(
                        from -> LongStream.of(end.first(), end.second()).mapToObj(to -> new RunTime(from, to, elapsed)))
                .min(comparing((RunTime run) -> run.hasEnd() && run.idle() < 0)
                        .thenComparing(run -> run.hasEnd() ? Math.abs(run.idle()) : 0)
                        .thenComparing(run -> run.start() < submit))
                .orElseThrow();
    }

    Reading read(Row row, int position) {
        try {
            long standard = standard(row, position);
            if (standard >= 0) {
                return utc
                        ? Reading.exactly(standard)
                        : inZone(LocalDateTime.ofEpochSecond(standard, 0, ZoneOffset.UTC));
            }
            long epoch = row.number(position);
            return epoch >= 0 && epoch <= LAST_EPOCH_SECOND
                    ? Reading.exactly(epoch)
                    : row.isEmpty(position) ? Reading.UNKNOWN : respelled(row.text(position));
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    Text.quote(row.text(position))
                            + " is not a time such as 2025-03-31T08:00:00 (if SLURM_TIME_FORMAT is set, unset it)",
                    e);
        }
    }

    /** The seconds that a time in sacct's own form would be in UTC, and else -1. */
    private long standard(Row row, int position) {
        if (row.length(position) != STANDARD_LENGTH
                || row.charAt(position, 4) != '-'
                || row.charAt(position, 16) != ':') {
            return -1;
        }
        int year = (int) row.digits(position, 0, 4);
        int month = (int) row.digits(position, 5, 2);
        int day = (int) row.digits(position, 8, 2);
        int hour = (int) row.digits(position, 11, 2);
        int minute = (int) row.digits(position, 14, 2);
        int second = (int) row.digits(position, 17, 2);
        if ((year | month | day | hour | minute | second) < 0 || hour > 23 || minute > 59 || second > 59) {
            return -1;
        }
        int date = (year * 100 + month) * 100 + day;
        if (date != lastDate) {
            lastMidnight = LocalDate.of(year, month, day).toEpochDay() * SECONDS_IN_DAY;
            lastDate = date;
        }
        return lastMidnight + (hour * 60L + minute) * 60 + second;
    }

    private Reading respelled(String cell) {
        if (cell.equals("Unknown") || Cells.isMissing(cell)) {
            return Reading.UNKNOWN;
        }
        String text = Cells.plain(cell);
        Matcher epoch = EPOCH.matcher(text);
        if (epoch.matches()) {
            return Reading.exactly(Long.parseLong(epoch.group(1)));
        }
        Matcher clock = CLOCK.matcher(text);
        if (!clock.find()) {
            // pandas leaves the time out of a column in which all are midnight.
            return inZone(LocalDate.parse(text).atStartOfDay());
        }
        if (clock.group(3) == null) {
            noSeconds.run();
        }
        int hour = Integer.parseInt(clock.group(1));
        LocalDateTime local = dates.read(text.substring(0, clock.start()) + text.substring(clock.end()))
                .atTime(
                        clock.group(4) == null
                                ? hour
                                : hour % 12 + (clock.group(4).equalsIgnoreCase("P") ? 12 : 0),
                        Integer.parseInt(clock.group(2)),
                        Integer.parseInt(requireNonNullElse(clock.group(3), "0")));
        return clock.group(5) == null && clock.group(6) == null
                ? inZone(local)
                : Reading.exactly(seconds(local, ZoneOffset.of(requireNonNullElse(clock.group(6), "Z"))));
    }

    private Reading inZone(LocalDateTime local) {
        ZoneOffsetTransition change = zone.getTransition(local);
        long first = seconds(local, zone.getOffset(local));
        return new Reading(
                first, change != null && change.isOverlap() ? seconds(local, change.getOffsetAfter()) : first);
    }

    private static long seconds(LocalDateTime local, ZoneOffset offset) {
        return Math.max(0, local.toEpochSecond(offset));
    }
}
