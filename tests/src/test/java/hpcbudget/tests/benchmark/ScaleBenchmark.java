package hpcbudget.tests.benchmark;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.summarizingDouble;

import java.io.IOException;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A million jobs a week with every feature on, in a process with the function's memory and compiler, and what that costs to run. */
class ScaleBenchmark {
    @Test
    void aMillionJobsAWeek(@TempDir Path folder) throws IOException, InterruptedException {
        SiteShape shape = new SiteShape(
                SiteShape.fullSize(),
                12,
                List.of(SiteShape.Policy.values()),
                3,
                1000,
                SiteShape.fullSize(),
                SiteShape.Features.ALL_OF_ONE_CLUSTER);
        LargeSite.Results results = LargeSite.time(folder, LargeSite.Setup.WHOLE_WEEK, shape);

        LargeSite.Result site = results.sites().get(0);
        DoubleSummaryStatistics hourly = site.hourly().stream().collect(summarizingDouble(Meter.Reading::cpuSeconds));
        Map<String, Double> usd = MonthlyCost.of(site);
        Figures.report(
                "%d groups: an hourly cycle takes %.2f s of CPU (%.1f to %.1f), and Monday's first %.1f s; %d MB resident at most"
                        .formatted(
                                site.groups(),
                                hourly.getAverage(),
                                hourly.getMin(),
                                hourly.getMax(),
                                site.last().cpuSeconds(),
                                results.peakMegabytes()));
        Figures.report("%.2f USD a month (%s)"
                .formatted(
                        usd.values().stream().mapToDouble(each -> each).sum(),
                        usd.entrySet().stream()
                                .map(each -> "%s %.2f".formatted(each.getKey(), each.getValue()))
                                .collect(joining(", "))));
    }
}
