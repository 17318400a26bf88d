package hpcbudget.tests.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same groups, members and jobs, once with paced budgets and once with funds and entries. */
class FundsBenchmark {
    @Test
    void fiveFundsForEachGroupAndFiftyEntries(@TempDir Path folder) throws IOException, InterruptedException {
        int groups = SiteShape.fullSize();
        LargeSite.Results results = LargeSite.time(
                folder,
                new LargeSite.Setup(12, 8, LargeSite.Last.NONE, 819),
                new SiteShape(
                        groups, 24, List.of(SiteShape.Policy.PACED), 10, 1000, 0, SiteShape.Features.POLICIES_ALONE),
                new SiteShape(
                        groups,
                        24,
                        List.of(SiteShape.Policy.FUNDS),
                        10,
                        1000,
                        50 * groups,
                        SiteShape.Features.POLICIES_ALONE));

        double without = results.sites().get(0).hourlyCpuSeconds();
        double with = results.sites().get(1).hourlyCpuSeconds();
        Figures.report(
                "%d groups over two years: an hourly cycle takes %.2f s of CPU with no funds, and %.2f s with %d funds, %d members and %d entries, or %.2f times as long; %d MB resident at most"
                        .formatted(
                                groups,
                                without,
                                with,
                                5 * groups,
                                10 * groups,
                                50 * groups,
                                with / without,
                                results.peakMegabytes()));
    }
}
