package hpcbudget.tests.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A year of faults for each seed from {@code -Dseeds=FIRST-LAST}. Ten seeds share a world, and so a year without faults. */
class SimulationTest {
    private final Map<Long, Year.Ending> withoutFaults = new HashMap<>();
    private final Map<Fault, Integer> struck = new EnumMap<>(Fault.class);

    @Test
    void aYearOfFaultsEndsAsAYearWithoutThem() {
        String[] seeds = System.getProperty("seeds", "0-49").split("-", 2);
        List<String> failures = new ArrayList<>();
        long first = Long.parseLong(seeds[0]);
        long last = Long.parseLong(seeds[seeds.length - 1]);
        for (long seed = first; seed <= last; seed++) {
            try {
                check(seed);
            } catch (AssertionError | RuntimeException e) {
                failures.add("-Dseeds=" + seed + " fails " + e.getMessage());
            }
        }
        System.out.println("Faults that struck: "
                + struck.values().stream().mapToInt(count -> count).sum() + " " + struck);

        assertThat(failures).as("%d seeds failed", failures.size()).isEmpty();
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
