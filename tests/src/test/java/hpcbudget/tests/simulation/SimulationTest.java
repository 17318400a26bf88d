package hpcbudget.tests.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A year of faults for each seed from {@code -Dseeds=FIRST-LAST}. Ten seeds share a world, and so a year without faults. */
@Tag("simulation")
class SimulationTest {
    private final Map<Long, Year.Ending> withoutFaults = new ConcurrentHashMap<>();
    private final Map<Fault, Integer> struck = new ConcurrentHashMap<>();

    @Test
    void aYearOfFaultsEndsAsAYearWithoutThem() {
        String[] seeds = System.getProperty("seeds", "0-49").split("-", 2);
        Map<Long, String> failures = new ConcurrentSkipListMap<>();
        long first = Long.parseLong(seeds[0]);
        long last = Long.parseLong(seeds[seeds.length - 1]);
        LongStream.rangeClosed(first, last).parallel().forEach(seed -> {
            try {
                check(seed);
            } catch (AssertionError | RuntimeException e) {
                failures.put(seed, "-Dseeds=" + seed + " fails " + e.getMessage());
            }
        });
        System.out.println("Faults that struck: "
                + struck.values().stream().mapToInt(count -> count).sum() + " " + new TreeMap<>(struck));

        assertThat(failures.values()).as("%d seeds failed", failures.size()).isEmpty();
        if (last - first >= 9) {
            assertThat(struck)
                    .as("every kind of fault strikes within ten years")
                    .containsKeys(Fault.values());
        }
    }

    private void check(long seed) {
        World world = new World(seed / 10);
        Year.Ending expected = withoutFaults.computeIfAbsent(seed / 10, unused -> new Year(world, 0, false).live());
        Year year = new Year(world, seed, true);

        assertThat(year.live()).isEqualTo(expected);
        year.struck().forEach((fault, count) -> struck.merge(fault, count, Integer::sum));
    }
}
