package hpcbudget.tests.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.within;

import hpcbudget.core.policy.paced.PacedStatus;
import hpcbudget.core.report.status.CycleStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Faults on three clusters, for each seed from {@code -Dseeds=FIRST-LAST}. */
@Tag("simulation")
class SharedBalanceTest {
    @Test
    void noShareIsRaisedPastTheBalanceWhateverFails() {
        liveEachSeed(1, site -> {});
    }

    @Test
    @Tag("slow")
    void inTwoWeeksOfFaultsTheBudgetIsUsedAndNeverPassed() {
        liveEachSeed(ThreeClusters.DAYS, site -> {
            assertThat(site.clusters).allMatch(cluster -> cluster.jobsStarted() > 10);
            ThreeClusters.GROUPS.forEach(group -> assertThat(site.spentCents(group))
                    .as("the budget is used")
                    .isGreaterThan(site.grantedCents() * 8 / 10));
        });
    }

    private static void liveEachSeed(int days, Consumer<ThreeClusters> checkTheEnd) {
        String[] seeds = System.getProperty("seeds", "0-49").split("-", 2);
        LongAdder raises = new LongAdder();
        Map<Fault, Integer> struck = new ConcurrentHashMap<>();
        LongStream.rangeClosed(Long.parseLong(seeds[0]), Long.parseLong(seeds[seeds.length - 1]))
                .parallel()
                .forEach(seed -> {
                    ThreeClusters site = new ThreeClusters(seed);
                    assertThatCode(() -> {
                                live(site, days);
                                checkTheEnd.accept(site);
                            })
                            .as("-Dseeds=%d", seed)
                            .doesNotThrowAnyException();
                    raises.add(site.raises);
                    site.struck.forEach((fault, count) -> struck.merge(fault, count, Integer::sum));
                });

        System.out.println("Raises checked: " + raises + "; faults that struck: "
                + struck.values().stream().mapToInt(count -> count).sum());
        assertThat(struck.keySet()).containsAll(SharedRun.FAULTS);
    }

    private static void live(ThreeClusters site, int days) {
        calmCycle(site);
        for (int turn = 0; turn < days * 12; turn++) {
            Instant next = site.instant().plus(Duration.ofHours(2));
            site.submitAJob();
            site.pass(site.random.nextInt(60));
            site.submitAJob();
            for (int runs = site.random.nextInt(3); runs >= 0; runs--) {
                site.clusters.forEach(cluster -> cluster.down ^= site.random.nextInt(cluster.down ? 4 : 20) == 0);
                new SharedRun(
                                site,
                                SharedRun.FAULTS.stream()
                                        .filter(fault -> site.random.nextInt(6) == 0)
                                        .toList())
                        .cycle();
                site.pass(SharedRun.LEASE_MINUTES + 1);
            }
            if (turn % 6 == 5) {
                recover(site);
            }
            site.pass(Duration.between(site.instant(), next).toMinutes());
        }
    }

    /** Once all is well, two cycles start what fits, and every job has been charged once. */
    private static void recover(ThreeClusters site) {
        site.clusters.forEach(cluster -> cluster.down = false);
        site.pass(6);
        calmCycle(site);
        CycleStatus status = calmCycle(site);

        assertThat(site.waitingThoughTheyFit()).as("at %s", site.instant()).isEmpty();
        status.groups()
                .forEach(group -> assertThat(group.under(PacedStatus.class)
                                .orElseThrow()
                                .spent()
                                .micros())
                        .as("what %s has spent", group.group().name())
                        .isCloseTo(site.spentCents(group.group().name().toString()) * 10_000, within(5_000L)));
    }

    private static CycleStatus calmCycle(ThreeClusters site) {
        return new SharedRun(site, List.of()).cycle().orElseThrow();
    }
}
