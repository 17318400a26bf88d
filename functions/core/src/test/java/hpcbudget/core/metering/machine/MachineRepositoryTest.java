package hpcbudget.core.metering.machine;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.ValidMeterRepository;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.EmptyStore;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class MachineRepositoryTest {
    private static final Instant NOW = Instant.parse("2025-03-10T12:00:00Z");
    private static final DateRange MARCH = DateRange.of(YearMonth.of(2025, 3));

    private final StoreSession session = new DryRunSession(new EmptyStore());
    private final MachineRepository machines = new MachineRepository(session);

    @Test
    void reportsGiveTheSameMachineInAnyOrderAndHoweverOftenTheyCome() {
        MachineTime unknown = MachineTime.UNKNOWN;
        Machine described = machine("i-1", "4.80", time("03T23:59:50", MachineTime.Precision.DESCRIBED), unknown);
        List<Machine> reports = List.of(
                described,
                Machine.timed("i-1", exact("04T00:00:10"), unknown),
                Machine.timed("i-1", unknown, exact("07T23:59:30")),
                Machine.timed("i-1", unknown, exact("08T00:00:40")),
                Machine.timed(
                        "i-1",
                        time("03T23:58:00", MachineTime.Precision.INFERRED),
                        time("08T00:02:00", MachineTime.Precision.INFERRED)));

        for (int seed = 0; seed < 200; seed++) {
            List<Machine> arriving = new ArrayList<>(reports);
            arriving.addAll(reports);
            Collections.shuffle(arriving, new Random(seed));
            MachineRepository fresh = new MachineRepository(new DryRunSession(new EmptyStore()));
            arriving.forEach(report -> fresh.merge(List.of(report), NOW));

            assertThat(fresh.on(MARCH))
                    .as("seed %d", seed)
                    .containsExactly(machine("i-1", "4.80", exact("04T00:00:10"), exact("07T23:59:30")));
            assertThat(fresh.running()).isEmpty();
        }
    }

    @Test
    void aRowCorrectsItsRunAndLeavesTheOthers() {
        Machine first = machine("i-1", "4.80", exact("03T10:00:00"), exact("03T12:00:00"));
        Machine other = machine("i-2", "4.80", exact("03T10:00:00"), MachineTime.UNKNOWN);
        machines.correct(List.of(first, other, machine("i-1", "48", exact("05T10:00:00"), exact("06T12:00:00"))), NOW);
        Machine corrected = machine("i-1", "4.80", exact("05T10:01:00"), exact("05T12:00:00"));

        machines.correct(List.of(corrected), NOW);
        machines.correct(List.of(machine("i-1", "4.80", exact("03T10:00:00"), MachineTime.UNKNOWN)), NOW);

        assertThat(machines.on(MARCH)).containsExactlyInAnyOrder(first, other, corrected);
    }

    @Test
    void aMachineThatEndsLeavesItsEarlierDaysMetered() {
        machines.merge(List.of(machine("i-1", "4.80", exact("03T10:00:00"), MachineTime.UNKNOWN)), NOW);
        ValidMeterRepository valid = new ValidMeterRepository(session);
        session.commit(List.of(valid.marking(new ValidMeterRepository.Days(
                240,
                600,
                true,
                new TreeSet<>(new DateRange(LocalDate.of(2025, 3, 3), LocalDate.of(2025, 3, 9)).days())))));

        machines.merge(List.of(Machine.timed("i-1", MachineTime.UNKNOWN, exact("08T09:00:00"))), NOW);

        assertThat(valid.read().orElseThrow().days()).hasSize(5).last().isEqualTo(LocalDate.of(2025, 3, 7));
    }

    private static Machine machine(String instance, String price, MachineTime start, MachineTime end) {
        return new Machine(
                instance,
                "",
                "n1",
                NodePool.UNKNOWN,
                "",
                Market.ON_DEMAND,
                new MachineSize(48, 0, 0),
                MachinePrice.flat(Money.of(price)),
                "",
                start,
                end);
    }

    private static MachineTime exact(String dayAndTime) {
        return time(dayAndTime, MachineTime.Precision.EXACT);
    }

    private static MachineTime time(String dayAndTime, MachineTime.Precision precision) {
        return new MachineTime(Instant.parse("2025-03-" + dayAndTime + "Z").getEpochSecond(), precision);
    }
}
