package hpcbudget.tests.simulation;

import static java.util.Comparator.comparingLong;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.cli.replay.SimulatedAccount;
import hpcbudget.cli.replay.TraceJob;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.machine.MeterRules;
import hpcbudget.core.metering.reserve.NodeCap;
import hpcbudget.core.metering.reserve.Reserve;
import hpcbudget.core.metering.reserve.ReserveInputs;
import hpcbudget.core.metering.reserve.Tariffs;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Arbitrary jobs on machines of arbitrary size, under the production reserve alone: pacing, which could only help, is left out. */
class ReservePropertyTest {
    private static final long HOUR = 3600;
    private static final int PERIOD_HOURS = 21 * 24;
    private static final int WORLDS = 200;
    private static final Money PRICE = Money.of("3.60");
    private static final MeterRules.Margins MARGINS =
            new MeterRules.Margins(Duration.ofMinutes(4), Duration.ofMinutes(10));

    /** @param allowed the manual's bound: the cap on nodes at a machine's price, for each hour of the worst run of missed cycles */
    private record Result(Money budget, Money spent, Money allowed, boolean cappedInsteadOfCounted) {}

    @Test
    void withACycleEachHourNoBudgetIsPassedByACent() {
        List<Result> results =
                IntStream.range(0, WORLDS).mapToObj(seed -> run(seed, false)).toList();

        assertThat(results).allSatisfy(result -> assertThat(result.spent()).isLessThanOrEqualTo(result.budget()));
        assertThat(results)
                .filteredOn(result -> result.spent().exceeds(result.budget().scaled(9, 10)))
                .hasSizeGreaterThan(WORLDS / 4);
        assertThat(results).filteredOn(Result::cappedInsteadOfCounted).hasSizeGreaterThan(WORLDS / 20);
    }

    @Test
    void eachMissedCycleAddsAtMostAnHourOfTheCapOnNodes() {
        List<Result> results =
                IntStream.range(0, WORLDS).mapToObj(seed -> run(seed, true)).toList();

        assertThat(results)
                .allSatisfy(result -> assertThat(result.spent())
                        .isLessThanOrEqualTo(result.budget().plus(result.allowed())));
        assertThat(results)
                .as("worlds that need the bound")
                .anyMatch(result -> result.spent().exceeds(result.budget()));
    }

    private static Result run(int seed, boolean outages) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        int cores = 1 + random.nextInt(1 << random.nextInt(9));
        List<TraceJob> jobs = jobs(random, cores);
        SimulatedAccount unlimited = new SimulatedAccount(jobs, OptionalInt.of(cores));
        unlimited.runOut();
        Money budget = cost(unlimited).scaled(5 + random.nextInt(95), 100);

        SimulatedAccount account = new SimulatedAccount(jobs, OptionalInt.of(cores));
        Money allowed = Money.ZERO;
        boolean capped = false;
        for (int hour = 0; hour < PERIOD_HOURS; ) {
            boolean cappedNow = cycle(account, budget, Duration.ofHours(PERIOD_HOURS - hour));
            int missed = Math.min(
                    PERIOD_HOURS - hour - 1,
                    outages && random.nextInt(10) == 0 ? random.nextInt(1 << random.nextInt(10)) : 0);
            // A cap that stands in for minutes holds until the period ends, with no allowance at all.
            allowed = Collections.max(List.of(
                    allowed, cappedNow ? Money.ZERO : PRICE.times(missed * account.limit(SlurmField.ACCOUNT_NODES))));
            capped |= cappedNow;
            hour += 1 + missed;
            account.runUntil(hour * HOUR);
        }
        account.limit(SlurmField.ACCOUNT_CPUS, 0);
        account.runOut();
        return new Result(budget, cost(account), allowed, capped);
    }

    /** Whether a cap took the place of minutes. */
    private static boolean cycle(SimulatedAccount account, Money budget, Duration rest) {
        ReserveInputs inputs = new ReserveInputs(Tariffs.ofLikeMachines(PRICE, MARGINS), List::of, name -> true);
        account.show("geo", inputs);
        Reserve reserve = inputs.reserve("geo", budget.minus(cost(account))).orElseThrow();
        Optional<NodeCap> cap = inputs.capInsteadOf(reserve, "geo", rest);
        account.limit(
                SlurmField.ACCOUNT_NODE_MINUTES,
                cap.isPresent() ? Long.MAX_VALUE : account.counted().get("node").limit() + reserve.minutes());
        account.limit(
                SlurmField.ACCOUNT_NODES,
                cap.map(NodeCap::nodes).orElse(reserve.nodes().orElseThrow()));
        account.limit(
                SlurmField.ACCOUNT_MAX_WALL, cap.map(NodeCap::maxWallMinutes).orElse(Long.MAX_VALUE));
        return cap.isPresent();
    }

    /** Bursts and trickles of jobs, from one core to many machines and from seconds to days, that use any part of their time limits. */
    private static List<TraceJob> jobs(Random random, int cores) {
        List<TraceJob> jobs = new ArrayList<>();
        for (int batches = 1 + random.nextInt(8); batches > 0; batches--) {
            long first = random.nextLong(PERIOD_HOURS * HOUR / 2);
            long apart = random.nextBoolean() ? 0 : random.nextInt(1800);
            boolean serial = random.nextBoolean();
            long cpus = serial ? 1 : 1 + random.nextInt(cores << random.nextInt(5));
            long limit = 60L * (1 + random.nextInt(1 << random.nextInt(serial ? 8 : 0, 14)));
            int stragglers = 1 + random.nextInt(2 * cores);
            for (int job = random.nextInt(1 << random.nextInt(serial ? 7 : 3, 10)); job >= 0; job--) {
                long runTime = job % stragglers == 0 ? limit : 1 + random.nextLong(limit);
                jobs.add(new TraceJob(first + job * apart, runTime, limit, cpus, ServiceUnits.of(cpus)));
            }
        }
        return jobs.stream().sorted(comparingLong(TraceJob::submit)).toList();
    }

    private static Money cost(SimulatedAccount account) {
        return PRICE.scaled(account.machineSeconds(), HOUR);
    }
}
