package hpcbudget.slurm.sacct;

import hpcbudget.core.common.Text;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the dates in a dump's times, as {@code SLURM_TIME_FORMAT} or a spreadsheet has spelled them. */
final class DateReader {
    private static final Pattern YEAR_FIRST = Pattern.compile("(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})");
    private static final Pattern YEAR_LAST =
            Pattern.compile("(?<![\\d/.-])(\\d{1,2})([-/.])(\\d{1,2})\\2(\\d{4}|\\d\\d)(?=$|,? +\\d{1,2}:)");
    private static final DateTimeFormatter MONTH_BY_NAME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("[EEE ][d MMMM uuuu][d MMM uuuu][d MMM uu][MMMM d uuuu][MMM d uuuu]")
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);

    private final Supplier<CharSequence> nearby;
    private @Nullable Boolean dayComesFirst;

    /** The text around a date may have another that shows whether the day or the month comes first. */
    DateReader(Supplier<CharSequence> nearby) {
        this.nearby = nearby;
    }

    /** Refuses with a {@link DateTimeException} if it is no date, and with an {@link IllegalArgumentException} if it could be two. */
    LocalDate read(String text) {
        Matcher date = YEAR_FIRST.matcher(text);
        if (date.matches()) {
            return LocalDate.of(part(date, 1), part(date, 2), part(date, 3));
        }
        date = YEAR_LAST.matcher(text);
        if (!date.matches()) {
            return LocalDate.parse(text.replaceAll("[-,\\h]+", " "), MONTH_BY_NAME);
        }
        int year = part(date, 4) + (date.group(4).length() == 2 ? 2000 : 0);
        boolean dayFirst = date.group(2).equals(".") || part(date, 1) == part(date, 3) || dayComesFirst(text);
        return LocalDate.of(year, part(date, dayFirst ? 3 : 1), part(date, dayFirst ? 1 : 3));
    }

    private boolean dayComesFirst(String text) {
        if (dayComesFirst == null) {
            dayComesFirst = YEAR_LAST
                    .matcher(nearby.get())
                    .results()
                    .filter(date -> !date.group(2).equals(".") && Math.max(part(date, 1), part(date, 3)) > 12)
                    .map(date -> part(date, 1) > 12)
                    .findFirst()
                    .orElseThrow(
                            () -> new IllegalArgumentException(
                                    Text.quote(text)
                                            + " could have the day or the month first (in a spreadsheet, give the column the format yyyy-mm-dd hh:mm:ss)"));
        }
        return dayComesFirst;
    }

    private static int part(MatchResult date, int group) {
        return Integer.parseInt(date.group(group));
    }
}
