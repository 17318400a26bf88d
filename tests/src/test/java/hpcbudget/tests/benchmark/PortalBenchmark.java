package hpcbudget.tests.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.cli.embedded.FolderBlobs;
import hpcbudget.cli.embedded.SqliteTable;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.tests.portal.Client;
import hpcbudget.tests.portal.PortalLab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A group's page over HTTP on loopback, at a small site and a large one. */
class PortalBenchmark {
    private static final int ROUNDS = 200;
    private static final int WARM_UP = 50;

    private record Result(double milliseconds, long reads) {}

    @Test
    void aGroupsPageCostsTheSameAtAnySize(@TempDir Path small, @TempDir Path large) throws IOException {
        int groups = Integer.getInteger("groups", 1000);
        Result few = measure(small, 10);
        Result many = measure(large, groups);

        Figures.report("a group's page: %.1f ms and %d store reads at 10 groups; %.1f ms and %d at %,d"
                .formatted(few.milliseconds(), few.reads(), many.milliseconds(), many.reads(), groups));
        assertThat(many.reads()).isPositive().isEqualTo(few.reads());
    }

    private static Result measure(Path folder, int groups) throws IOException {
        Meter meter = new Meter();
        try (PortalLab lab = new PortalLab(folder).withGroups(groups, true).cycle();
                SqliteTable table = new SqliteTable(folder.resolve("state.db"))) {
            lab.serveFrom(new JsonStore(
                    meter.around(table), meter.around(new FolderBlobs(folder.resolve("hpcbudget-data"))), lab));
            Client owner = lab.session("g4");
            List<Double> times = new ArrayList<>();
            for (int round = -WARM_UP; round < ROUNDS; round++) {
                meter.readUnits = meter.gets = 0;
                times.add(Figures.seconds(
                        () -> assertThat(owner.get("/groups/g4").body()).contains("Spend against pace")));
            }
            return new Result(
                    1000 * Figures.median(times.subList(WARM_UP, times.size())), meter.readUnits + meter.gets);
        }
    }
}
