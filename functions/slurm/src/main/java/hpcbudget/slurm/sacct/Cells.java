package hpcbudget.slurm.sacct;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.common.Text;
import hpcbudget.core.metering.rate.Resources;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's ways of writing ids and amounts, and what pandas and spreadsheets make of them. Each parser refuses with an {@link IllegalArgumentException}. */
public final class Cells {
    private static final long MAX_COUNT = 1L << 32;
    private static final String UNITS = "KMGTP";
    private static final Set<String> MISSING =
            Set.of("", "None", "N/A", "n/a", "#N/A", "NA", "<NA>", "NaN", "nan", "NaT", "NULL", "null");
    private static final Pattern JOB_ID = Pattern.compile("\\d+([_+][\\w\\[\\],%:+.-]*)?");
    private static final Pattern STEP = Pattern.compile("\\d+([_+]\\d+)?\\.(\\d*|[a-zA-Z]+)(\\+\\d*)?");
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("=\"+(.*?)\"+|'(.*)");
    private static final Pattern GROUPED = Pattern.compile("[1-9]\\d{0,2}([,'\\h])\\d{3}(\\1\\d{3})*(\\.0+)?");
    private static final Pattern WHOLE = Pattern.compile("(\\d+)[.,](0|00|0{4,})");
    private static final Pattern SCALED =
            Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?)([KMGTP]?)B?", Pattern.CASE_INSENSITIVE);

    private Cells() {}

    static boolean isMissing(String text) {
        return MISSING.contains(text);
    }

    static boolean isStep(String id) {
        return STEP.matcher(id).matches();
    }

    static boolean isJobId(String id) {
        return JOB_ID.matcher(id).matches();
    }

    /** Without the marks that keep a spreadsheet from changing a cell, and those that it puts between thousands. */
    static String plain(String text) {
        Matcher kept = KEPT_AS_TEXT.matcher(text);
        String inner = kept.matches() ? requireNonNullElse(kept.group(1), kept.group(2)) : text;
        return GROUPED.matcher(inner).matches() ? inner.replaceAll("[,'\\h]", "") : inner;
    }

    /** {@code CANCELLED by 5001} and {@code CANCELLED+} are {@code CANCELLED}. */
    static String state(String text) {
        return text.split("[ +]", 2)[0].toUpperCase(Locale.ROOT);
    }

    static long count(Row row, int position) {
        long number = row.number(position);
        return number >= 0 && number <= MAX_COUNT ? number : row.isEmpty(position) ? 0 : count(row.text(position));
    }

    /** A count, which Slurm may shorten to {@code 1.50K}, and pandas lengthen to {@code 4.0}. */
    static long count(String text) {
        return !text.isEmpty() && text.length() < 10 && text.chars().allMatch(digit -> digit >= '0' && digit <= '9')
                ? Long.parseLong(text)
                : respelledCount(text);
    }

    private static long respelledCount(String text) {
        String plain = plain(text);
        Matcher whole = WHOLE.matcher(plain);
        if (plain.matches("\\d+\\.\\d{3}")) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " could be in thousands, and Slurm does not write it so");
        }
        if (!whole.matches() && plain.matches("\\d*[.,]\\d+")) {
            throw new IllegalArgumentException(Text.quote(text) + " is not a whole number");
        }
        return isMissing(plain) ? 0 : scaled(whole.matches() ? whole.group(1) : plain, 0);
    }

    /** Memory, which with no unit is in megabytes. */
    public static long megabytes(String text) {
        return scaled(text, UNITS.indexOf('M') + 1);
    }

    /** Reads {@code AllocTRES}. The other two stand in where it has no CPUs or no nodes. */
    public static Resources resources(String tres, long cpus, long nodes) {
        return TresList.parse(tres).resources(cpus, nodes);
    }

    private static long scaled(String text, int powerOfResult) {
        Matcher matcher = SCALED.matcher(text);
        if (!matcher.matches()) {
            throw new IllegalArgumentException(Text.quote(text) + " is not an amount such as 16 or 8G");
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
}
