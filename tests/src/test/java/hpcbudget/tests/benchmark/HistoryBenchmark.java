package hpcbudget.tests.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Five years of bills, edits, entries and orders against one. */
class HistoryBenchmark {
    @Test
    void fiveYearsAndThenANewGroup(@TempDir Path folder) throws IOException, InterruptedException {
        int groups = SiteShape.fullSize();
        LargeSite.Results results = LargeSite.time(
                folder, LargeSite.Setup.brief(LargeSite.Last.WITH_A_NEW_GROUP), site(groups, 1), site(groups, 5));

        double one = results.sites().get(0).hourlyCpuSeconds();
        double five = results.sites().get(1).hourlyCpuSeconds();
        double added = results.sites().get(1).last().cpuSeconds();
        Figures.report(
                "%d groups: an hourly cycle takes %.2f s of CPU with one year of history and %.2f s with five, or %.2f times as long; the cycle after a group is added takes %.2f s, or %.2f times an hourly one; %d MB resident at most"
                        .formatted(groups, one, five, five / one, added, added / five, results.peakMegabytes()));
    }

    private static SiteShape site(int groups, int years) {
        return new SiteShape(
                groups,
                12 * years,
                List.of(SiteShape.Policy.values()),
                1,
                1000,
                5 * groups * years,
                SiteShape.Features.POLICIES_ALONE);
    }
}
