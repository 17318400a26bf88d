package hpcbudget.formats.page;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Money;
import hpcbudget.core.report.finance.SpendReport;
import java.text.NumberFormat;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Running totals of spend against budget, as the points of SVG lines.
 *
 * @param budget the points of the dashed line
 */
record Chart(String budget, List<Series> series, List<Tick> amounts, List<Tick> weeks) {
    record Series(String name, String colour, String points) {}

    record Tick(long at, String label) {}

    /** The plot's area, which the template's axes are drawn around. */
    private static final int WIDTH = 800;

    private static final int HEIGHT = 240;
    private static final int MAX_WEEK_LABELS = 8;

    static Chart of(SpendReport report, List<String> colours) {
        int count = report.weeks().size();
        long[] budget = running(
                report.runs().get(0).groups().stream()
                        .filter(SpendReport.Line::inTotals)
                        .map(SpendReport.Line::budget),
                count);
        List<long[]> spends = report.runs().stream()
                .map(run -> running(
                        run.groups().stream().filter(SpendReport.Line::inTotals).map(SpendReport.Line::spend), count))
                .toList();
        long step = roundStep(Stream.concat(Stream.of(budget), spends.stream())
                .flatMapToLong(LongStream::of)
                .max()
                .orElse(0));
        long top = 4 * step;
        return new Chart(
                points(budget, top, WIDTH, HEIGHT),
                IntStream.range(0, spends.size())
                        .mapToObj(index -> new Series(
                                report.runs().get(index).name(),
                                colours.get(index),
                                points(spends.get(index), top, WIDTH, HEIGHT)))
                        .toList(),
                IntStream.rangeClosed(0, 4)
                        .mapToObj(index -> new Tick(HEIGHT * (4L - index) / 4, brief(new Money(index * step))))
                        .toList(),
                IntStream.range(0, count)
                        .filter(week -> week % ((count + MAX_WEEK_LABELS - 1) / MAX_WEEK_LABELS) == 0)
                        .mapToObj(week -> new Tick(
                                (long) week * WIDTH / count, report.weeks().get(week)))
                        .toList());
    }

    /** Starts at zero, and has one more value than there are weeks. */
    static long[] running(Stream<List<Money>> weekly, int weeks) {
        long[] totals = new long[weeks + 1];
        weekly.forEach(amounts -> IntStream.range(0, weeks)
                .forEach(week -> totals[week + 1] += amounts.get(week).micros()));
        Arrays.parallelPrefix(totals, Long::sum);
        return totals;
    }

    static String points(long[] values, long top, int width, int height) {
        return IntStream.range(0, values.length)
                .mapToObj(index -> (long) index * width / Math.max(1, values.length - 1) + ","
                        + (height - ExactMath.scale(Math.max(0, values[index]), height, Math.max(1, top))))
                .collect(joining(" "));
    }

    /** A round amount, four of which reach the highest value. */
    private static long roundStep(long highest) {
        return LongStream.iterate(Money.of("0.1").micros(), power -> power * 10)
                .flatMap(power ->
                        LongStream.of(10, 15, 20, 25, 30, 40, 50, 60, 80).map(digits -> digits * power))
                .filter(step -> step >= (highest + 3) / 4)
                .findFirst()
                .orElseThrow();
    }

    private static String brief(Money amount) {
        NumberFormat format = NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
        format.setMaximumFractionDigits(2);
        return "$" + format.format(amount.dollars());
    }
}
