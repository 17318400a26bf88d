package hpcbudget.core.metering.reserve;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.Money;
import hpcbudget.core.metering.machine.MeterRules;
import hpcbudget.core.metering.rate.Resources;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReserveTest {
    private static final Workload NO_JOBS = new Workload(List.of(), List.of(), 0);
    private static final Money HOUR = Money.of("6");
    private static final Tariff TARIFF = new Tariff(
            Tariff.Counter.NODES, HOUR, HOUR, new MeterRules.Margins(Duration.ofMinutes(4), Duration.ofMinutes(10)));

    /** An hour, a boot and an idle tail. */
    private static final int NODE_MINUTES = 74;

    @Test
    void tenMachineHoursAreDividedBetweenMinutesAndOneNodesBootingAndIdling() {
        Reserve reserve = reserve(10, NO_JOBS);

        assertThat(reserve.nodes()).hasValue(1);
        assertThat(reserve.minutesLeft()).isEqualTo(600 - NODE_MINUTES);
        assertThat(reserve.reserved()).isEqualTo(Money.ZERO);
    }

    @Test
    void jobsThatShareAMachineReserveItOnceButEachHoldsTheMinutesThatSlurmWouldGiveBack() {
        Reserve reserve = reserve(
                100, new Workload(List.of(running("n1", 50), running("n1", 110), running("n2", 50)), List.of(), 2));

        assertThat(reserve.reserved()).isEqualTo(Money.of("18"));
        assertThat(reserve.free()).isEqualTo(Money.of("582"));
        assertThat(reserve.minutesHeld()).isEqualTo(210);
        assertThat(reserve.minutes() + NODE_MINUTES * reserve.nodes().orElseThrow())
                .isEqualTo(6000);
    }

    @Test
    void runningJobsThatHoldMoreThanIsLeftMustGiveItBackBeforeAnotherStarts() {
        Reserve reserve = reserve(10, new Workload(Collections.nCopies(48, running("n1", 240)), List.of(), 1));

        assertThat(reserve.minutesLeft()).isEqualTo(600 - 14 - 48 * 240);
        assertThat(reserve.nodes()).hasValue(0);
    }

    @Test
    void theDivisionFollowsTheOldestWaitingJobThatCanBePaidFor() {
        Reserve forWide = reserve(100, new Workload(List.of(), List.of(waiting(500, 10), waiting(60, 10)), 0));
        Reserve forLong = reserve(100, new Workload(List.of(), List.of(waiting(1, 5900), waiting(60, 10)), 0));

        assertThat(forWide.nodes()).hasValue(60);
        assertThat(forWide.minutesLeft()).isGreaterThanOrEqualTo(600);
        assertThat(forLong.nodes()).hasValue(1);
        assertThat(forLong.minutesLeft()).isGreaterThanOrEqualTo(5900);
    }

    @Test
    void theMoneyNeededForAWaitingJobStartsIt() {
        Workload.Job job = waiting(7, 333);
        Workload work = new Workload(List.of(running("n1", 50), running("n2", 900)), List.of(job), 5);

        Reserve reserve = Reserve.of(
                Reserve.neededFor(job, work, TARIFF, ReserveInputs.CYCLE), work, TARIFF, ReserveInputs.CYCLE);

        assertThat(reserve.minutesLeft()).isGreaterThanOrEqualTo(7 * 333);
        assertThat(reserve.nodes()).hasValue(9);
    }

    @Test
    void anOverdrawnBudgetAdmitsNothing() {
        Reserve reserve = reserve(-3, NO_JOBS);

        assertThat(reserve.minutes()).isZero();
        assertThat(reserve.nodes()).hasValue(0);
    }

    private static Reserve reserve(long machineHours, Workload work) {
        return Reserve.of(HOUR.times(machineHours), work, TARIFF, ReserveInputs.CYCLE);
    }

    private static Workload.Job running(String node, long minutes) {
        return new Workload.Job(
                "geo", "ana", new Resources(1, 0, 0, 1, 1), minutes, minutes, List.of(new Workload.Share(node, HOUR)));
    }

    private static Workload.Job waiting(long nodes, long minutes) {
        return new Workload.Job("geo", "ana", new Resources(nodes, 0, 0, nodes, nodes), minutes, minutes, List.of());
    }
}
