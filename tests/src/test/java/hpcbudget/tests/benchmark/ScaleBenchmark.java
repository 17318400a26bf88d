package hpcbudget.tests.benchmark;

import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.summarizingDouble;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A cycle at a hundred groups and at a thousand, in a process with the function's memory and compiler. */
class ScaleBenchmark {
    @TempDir
    private Path folder;

    @Test
    void aMillionJobsAWeek() throws IOException, InterruptedException {
        int groups = SiteShape.fullSize();
        LargeSite.Results results = LargeSite.time(
                folder, LargeSite.Setup.WHOLE_WEEK, mixed(groups / 10, 1), mixed(groups, 1), mixed(groups, 2));
        List<Double> seconds =
                results.sites().stream().map(ScaleBenchmark::report).toList();
        Figures.report(
                "Ten times the size takes %.1f times as long; a second year adds %.1f%%, with a standard error of %.1f; %d MB resident at most"
                        .formatted(
                                seconds.get(1) / seconds.get(0),
                                100 * (seconds.get(2) / seconds.get(1) - 1),
                                100
                                        * standardError(
                                                results.sites().get(1),
                                                results.sites().get(2))
                                        / seconds.get(1),
                                results.peakMegabytes()));
    }

    private static SiteShape mixed(int groups, int years) {
        return new SiteShape(groups, 12 * years, SiteShape.WITHOUT_FUNDS, 1, 1000, 0, false);
    }

    /** Of the mean difference between two sites' cycles for the same hour, in seconds. */
    private static double standardError(LargeSite.Result one, LargeSite.Result other) {
        int hours = one.hourly().size();
        double[] differences = IntStream.range(0, hours)
                .mapToDouble(hour -> other.hourly().get(hour).seconds()
                        - one.hourly().get(hour).seconds())
                .toArray();
        double mean = Arrays.stream(differences).sum() / hours;
        double squares =
                Arrays.stream(differences).map(each -> Math.pow(each - mean, 2)).sum();
        return Math.sqrt(squares / (hours - 1) / hours);
    }

    /** A mean, because some work falls only on every few cycles. */
    private static double report(LargeSite.Result site) {
        DoubleSummaryStatistics hourly = site.hourly().stream().collect(summarizingDouble(Meter.Reading::seconds));
        Map<String, Double> usd = MonthlyCost.of(site);
        Figures.report(
                "%d groups, years of history: %d: hourly cycle %.2f s (%.1f to %.1f; %.2f collecting garbage), Monday's first %.1f s; %.2f USD a month (%s)"
                        .formatted(
                                site.groups(),
                                site.years(),
                                hourly.getAverage(),
                                hourly.getMin(),
                                hourly.getMax(),
                                site.hourly().stream().collect(averagingDouble(Meter.Reading::collecting)),
                                site.last().seconds(),
                                usd.values().stream().mapToDouble(each -> each).sum(),
                                usd.entrySet().stream()
                                        .map(each -> "%s %.2f".formatted(each.getKey(), each.getValue()))
                                        .collect(joining(", "))));
        return hourly.getAverage();
    }
}
