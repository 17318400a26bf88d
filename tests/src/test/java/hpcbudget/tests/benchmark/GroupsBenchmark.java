package hpcbudget.tests.benchmark;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ten thousand groups against a thousand, with every feature on two clusters, in the heap of a function of 2 GB. */
class GroupsBenchmark {
    @Test
    void tenTimesTheGroups(@TempDir Path folder) throws IOException, InterruptedException {
        int groups = SiteShape.fullSize();
        LargeSite.Results results = LargeSite.time(
                folder, new LargeSite.Setup(1, 1, LargeSite.Last.NONE, 1638), site(groups), site(10 * groups));

        double few = results.sites().get(0).hourlyCpuSeconds();
        double many = results.sites().get(1).hourlyCpuSeconds();
        Figures.report(
                "An hourly cycle takes %.2f s of CPU with %d groups and %.2f s with ten times as many, or %.1f times as long; %d MB resident at most"
                        .formatted(few, groups, many, many / few, results.peakMegabytes()));
    }

    private static SiteShape site(int groups) {
        return new SiteShape(
                groups, 1, List.of(SiteShape.Policy.values()), 3, 100, groups, SiteShape.Features.ALL_OF_TWO_CLUSTERS);
    }
}
