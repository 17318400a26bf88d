package hpcbudget.core.metering.rate;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.ServiceUnits;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** The parts that {@code sacct --truncate} makes of a job add up to it, for each of the three that count jobs. */
class RunTimeTest {
    private static final long DAY = 86_400;
    private static final JobPricer PRICER = new JobPricer(RateCard.none(), 1);

    @Property(tries = 300, seed = "16")
    void partsInAnyOrderRepeatedOrOverlappingMakeTheWhole(@ForAll long seed) {
        Random random = new Random(seed);
        long start = 10 * DAY + random.nextInt(86_400);
        long end = start + 3600 + random.nextInt(5 * 86_400);
        List<JobAttempt> rows = new ArrayList<>(List.of(row("PENDING", 10 * DAY, 10 * DAY, 0)));
        for (long midnight = 10 * DAY; midnight < end; midnight += DAY) {
            long from = Math.max(start, midnight - (random.nextBoolean() ? 0 : random.nextInt(86_400)));
            long to = Math.min(end, midnight + DAY);
            rows.addAll(Collections.nCopies(
                    1 + random.nextInt(2),
                    row(to < end && random.nextBoolean() ? "RUNNING" : "COMPLETED", from, to, to - from)));
        }
        JobAttempt whole = row("COMPLETED", start, end, end - start);
        JobAttempt monthByMonth = rows.stream().reduce(JobAttempt::extendedBy).orElseThrow();
        Collections.shuffle(rows, random);

        assertThat(JobAttempt.distinct(rows)).containsExactly(whole);
        assertThat(total(rows)).isEqualTo(total(List.of(whole)));
        assertThat(monthByMonth).isEqualTo(whole);
        assertThat(rows.stream().reduce(whole, JobAttempt::extendedBy)).isEqualTo(whole);
    }

    @Test
    void timeThatNoPartCoversIsNotChargedUntilItsPartComes() {
        JobAttempt first = row("COMPLETED", DAY, 2 * DAY - 1, DAY - 1);
        JobAttempt second = row("COMPLETED", 2 * DAY, 3 * DAY - 1, DAY - 1);
        JobAttempt withGap = first.extendedBy(row("COMPLETED", 3 * DAY, 4 * DAY, DAY));

        assertThat(withGap.seconds()).isEqualTo(2 * DAY - 1);
        assertThat(withGap.extendedBy(second)
                        .extendedBy(second)
                        .extendedBy(first)
                        .seconds())
                .isEqualTo(3 * DAY - 2);
    }

    @Test
    void suspensionStaysOutOfTheWhole() {
        assertThat(total(List.of(row("COMPLETED", DAY, 2 * DAY, 3600), row("COMPLETED", 2 * DAY, 3 * DAY, 7200)))
                        .coreHours())
                .isEqualTo(ServiceUnits.of(3));
    }

    @Test
    void aLookAtAJobWhileItsNodeBootsIsNoPartOfIt() {
        List<JobAttempt> rows =
                List.of(row("RUNNING", DAY, JobAttempt.UNKNOWN, 200), row("COMPLETED", DAY + 240, DAY + 3840, 3600));

        assertThat(JobAttempt.distinct(rows)).containsExactly(rows.get(1));
        assertThat(total(rows).coreHours()).isEqualTo(ServiceUnits.ONE);
        assertThat(rows.get(0).extendedBy(rows.get(1))).isEqualTo(rows.get(1));
    }

    @Test
    void rowsWithNoTimesAreTwoAttemptsIfBothHaveEndedAndTheyDiffer() {
        List<JobAttempt> rows = List.of(
                timeless("RUNNING", 1),
                timeless("FAILED", 7),
                timeless("COMPLETED", 14),
                timeless("COMPLETED", 14),
                timeless("FAILED", 7));

        assertThat(total(rows)).isEqualTo(new AccountTotals.Total(2, ServiceUnits.of(21), ServiceUnits.of(21)));
    }

    private static AccountTotals.Total total(List<JobAttempt> rows) {
        AccountTotals totals = new AccountTotals(job -> PRICER.total(job, LocalDate.EPOCH));
        rows.forEach(totals::add);
        return totals.byAccount().get("geo");
    }

    private static JobAttempt timeless(String state, long hours) {
        return row(state, JobAttempt.UNKNOWN, JobAttempt.UNKNOWN, hours * 3600);
    }

    private static JobAttempt row(String state, long start, long end, long elapsed) {
        return new JobAttempt(
                "",
                "1",
                "1",
                "geo",
                "lee",
                "main",
                "",
                state,
                Math.min(start, 1000),
                start,
                end,
                elapsed,
                JobAttempt.UNKNOWN,
                new Resources(1, 0, 0, 1, 1),
                "n1");
    }
}
