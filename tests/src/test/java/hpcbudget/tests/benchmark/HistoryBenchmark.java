package hpcbudget.tests.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Five years of bills, edits, entries and orders against one. */
class HistoryBenchmark {
    @Test
    void fiveYearsAndThenANewGroup(@TempDir Path folder) throws IOException, InterruptedException {
        int groups = SiteShape.fullSize();
        LargeSite.Results results = LargeSite.time(
                folder,
                new SiteShape(groups, 1, SiteShape.Policies.MIXED, 1, 5 * groups),
                new SiteShape(groups, 5, SiteShape.Policies.MIXED, 1, 25 * groups));

        double one = results.sites().get(0).hourlySeconds();
        double five = results.sites().get(1).hourlySeconds();
        double added = results.sites().get(1).withNewGroup().seconds();
        Figures.report(
                "%d groups: an hourly cycle takes %.2f s with one year of history and %.2f s with five, or %.2f times as long; the cycle after a group is added takes %.2f s, or %.2f times an hourly one; %d MB resident at most"
                        .formatted(groups, one, five, five / one, added, added / five, results.peakMegabytes()));
    }
}
