package hpcbudget.tests.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same groups, members and jobs, once with paced budgets and once with funds and entries. */
class FundsBenchmark {
    @Test
    void fiveFundsForEachGroupAndFiftyEntries(@TempDir Path folder) throws IOException, InterruptedException {
        int groups = SiteShape.fullSize();
        LargeSite.Results results = LargeSite.time(
                folder,
                new SiteShape(groups, 2, SiteShape.Policies.PACED, 10, 0),
                new SiteShape(groups, 2, SiteShape.Policies.FUNDS, 10, 50 * groups));

        double without = results.sites().get(0).hourlySeconds();
        double with = results.sites().get(1).hourlySeconds();
        Figures.report(
                "%d groups over two years: an hourly cycle takes %.2f s with no funds, and %.2f s with %d funds, %d members and %d entries, or %.2f times as long; %d MB resident at most"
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
