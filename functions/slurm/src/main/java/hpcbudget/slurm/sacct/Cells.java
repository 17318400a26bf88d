package hpcbudget.slurm.sacct;

import hpcbudget.core.common.Text;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.Resources;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's ways of writing ids, times and amounts. Each parser refuses with an {@link IllegalArgumentException}. */
public final class Cells {

    private static final long MAX_COUNT = 1L << 32;
    private static final Set<String> NO_TIME = Set.of("", "Unknown", "None", "N/A");
    private static final Pattern JOB_ID = Pattern.compile("\\d+([_+.][\\w\\[\\],%:+.-]*)?");
    private static final Pattern SCALED =
            Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?)([KMGTP]?)B?", Pattern.CASE_INSENSITIVE);
    private static final String UNITS = "KMGTP";

    private Cells() {}

    static boolean isJobId(String text) {
        return isNumber(text) || JOB_ID.matcher(text).matches();
    }

    /** Seconds since the epoch. */
    static long time(String text, ZoneId zone) {
        if (NO_TIME.contains(text)) {
            return JobAttempt.UNKNOWN;
        }
        if (isNumber(text) && text.length() <= 10) {
            return Long.parseLong(text);
        }
        try {
            if (text.length() == 19 && text.charAt(4) == '-') {
                LocalDateTime local = LocalDateTime.of(
                        digits(text, 0, 4),
                        digits(text, 5, 7),
                        digits(text, 8, 10),
                        digits(text, 11, 13),
                        digits(text, 14, 16),
                        digits(text, 17, 19));
                return Math.max(0, local.toEpochSecond(zone.getRules().getOffset(local)));
            }
            return Math.max(0, OffsetDateTime.parse(text).toEpochSecond());
        } catch (DateTimeException | NumberFormatException e) {
            throw new IllegalArgumentException(Text.quote(text) + " is not a time such as 2025-03-31T08:00:00", e);
        }
    }

    /** Reads {@code [D-]HH:MM:SS} or {@code MM:SS}. */
    public static long duration(String text) {
        int dash = text.indexOf('-');
        int first = text.indexOf(':');
        int last = text.lastIndexOf(':');
        try {
            long days = dash < 0 ? 0 : digits(text, 0, dash);
            long hours = first == last && dash < 0 ? 0 : digits(text, dash + 1, first);
            return ((days * 24 + hours) * 60 + digits(text, first == last && dash < 0 ? 0 : first + 1, last)) * 60
                    + digits(text, last + 1, text.length());
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            throw new IllegalArgumentException(Text.quote(text) + " is not a duration such as 1-02:30:00", e);
        }
    }

    /** A count, which Slurm may shorten to {@code 1.50K}. */
    static long count(String text) {
        return text.isEmpty() ? 0 : isNumber(text) && text.length() < 10 ? Long.parseLong(text) : scaled(text, 0);
    }

    /** Memory, which with no unit is in megabytes. */
    public static long megabytes(String text) {
        return scaled(text, UNITS.indexOf('M') + 1);
    }

    /** Reads {@code AllocTRES}. GPUs may be listed both with and without their type, and are then the same GPUs. */
    public static Resources resources(String tres, long cpusColumn, long nodesColumn) {
        long cpus = 0;
        long memory = 0;
        long gpus = 0;
        long typedGpus = 0;
        long nodes = 0;
        long billing = -1;
        for (int start = 0; start < tres.length(); ) {
            int comma = tres.indexOf(',', start);
            int end = comma < 0 ? tres.length() : comma;
            int equals = tres.indexOf('=', start);
            if (equals < 0 || equals > end) {
                throw new IllegalArgumentException(Text.quote(tres) + " is not a list such as cpu=4,mem=8G");
            }
            String name = tres.substring(start, equals);
            String value = tres.substring(equals + 1, end);
            switch (name) {
                case "cpu" -> cpus = count(value);
                case "mem" -> memory = megabytes(value);
                case "node" -> nodes = count(value);
                case "billing" -> billing = count(value);
                case "gres/gpu" -> gpus = count(value);
                default -> typedGpus += name.startsWith("gres/gpu:") ? count(value) : 0;
            }
            start = end + 1;
        }
        cpus = cpus > 0 ? cpus : cpusColumn;
        return new Resources(
                cpus,
                memory,
                Math.max(gpus, typedGpus),
                Math.max(1, nodes > 0 ? nodes : nodesColumn),
                billing < 0 ? cpus : billing);
    }

    private static long scaled(String text, int powerOfResult) {
        Matcher matcher = SCALED.matcher(text);
        if (!matcher.matches()) {
            throw new IllegalArgumentException(Text.quote(text) + " is not an amount such as 16 or 8G");
        }
        if (matcher.group(2).isEmpty() && text.matches("\\d+\\.\\d{3}")) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " could be in thousands, and Slurm does not write it so");
        }
        int power = matcher.group(2).isEmpty()
                ? 0
                : UNITS.indexOf(matcher.group(2).toUpperCase(Locale.ROOT)) + 1 - powerOfResult;
        BigDecimal value = new BigDecimal(matcher.group(1))
                .multiply(BigDecimal.valueOf(1024).pow(power, MathContext.DECIMAL128))
                .setScale(0, RoundingMode.HALF_UP);
        if (value.compareTo(BigDecimal.valueOf(MAX_COUNT)) > 0) {
            throw new IllegalArgumentException(Text.quote(text) + " is more than any cluster has");
        }
        return value.longValueExact();
    }

    private static int digits(String text, int start, int end) {
        if (start >= end || end - start > 9) {
            throw new NumberFormatException();
        }
        int number = 0;
        for (int index = start; index < end; index++) {
            int digit = text.charAt(index) - '0';
            if (digit < 0 || digit > 9) {
                throw new NumberFormatException();
            }
            number = number * 10 + digit;
        }
        return number;
    }

    private static boolean isNumber(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (text.charAt(index) < '0' || text.charAt(index) > '9') {
                return false;
            }
        }
        return !text.isEmpty();
    }
}
