package hpcbudget.core.metering.bill;

import static java.time.temporal.ChronoUnit.DAYS;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.Groups;
import hpcbudget.core.metering.meter.MeterLine;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.core.metering.rate.UsageLine;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class BillSplitTest {
    private static final LocalDate DAY = LocalDate.of(2025, 3, 3);
    private static final DateRange DAYS = new DateRange(DAY, DAY.plusDays(2));
    private static final GroupDirectory ROSTER = Groups.directory("geo", "bio");
    private static final NodePool CPU = new NodePool("cpu", "ondemand", "c5.large");
    private static final NodePool SPOT = new NodePool("cpu", "spot", "c5.large");
    private static final NodePool GPU = new NodePool("gpu", "a10", "g5.xlarge");

    @Test
    void costLandsOnlyOnThoseWhoRanOnThoseMachines() {
        Spend spend = split(
                List.of(bill(CPU, "90"), bill(SPOT, "30"), bill(GPU, "500")),
                List.of(used("geo", CPU, 1), used("bio", SPOT, 1), used("guest", SPOT, 2)),
                ROSTER,
                CostRules.Idle.SPREAD,
                DAYS);

        assertThat(shares(spend))
                .containsExactly(
                        "$90.00",
                        "$10.00",
                        "$500.00 is for idle machines",
                        "$20.00 belongs to \"guest\", which has no budget");
    }

    @Test
    void withoutQueueTagsTheInstanceTypeDecidesAndWithoutThatTheUnitsAlone() {
        List<UsageLine> usage = List.of(used("geo", CPU, 1), used("bio", GPU, 3));

        assertThat(shares(split(
                        List.of(bill(new NodePool("", "", "g5.xlarge"), "8")),
                        usage,
                        ROSTER,
                        CostRules.Idle.SPREAD,
                        DAYS)))
                .containsExactly("$0.00", "$8.00");
        assertThat(shares(split(List.of(bill(NodePool.UNKNOWN, "8")), usage, ROSTER, CostRules.Idle.SPREAD, DAYS)))
                .containsExactly("$2.00", "$6.00");
    }

    @Test
    void idleTimeOverheadAndDaysWithoutJobsAreLinesOfTheirOwn() {
        List<CostLine> bill = List.of(
                bill(CPU, "100"),
                new CostLine(DAY, "", Money.of("5"), NodePool.UNKNOWN, true, 0),
                new CostLine(DAY.plusDays(1), "", Money.of("3")));

        assertThat(shares(split(bill, List.of(used("geo", CPU, 4)), ROSTER, CostRules.Idle.SEPARATE, DAYS)))
                .containsExactly(
                        "$40.00",
                        "$0.00",
                        "$60.00 is for idle machines",
                        "$5.00 is for head and login nodes",
                        "$3.00 was billed on days when no job ran");
    }

    @Test
    void aJobWithNoRatePaysTheAverageAndUpsetsNobodyElsesShare() {
        UsageLine gpu = new UsageLine(
                DAY, "bio", NodePool.UNKNOWN, new UsageAmounts(ServiceUnits.of(19), ServiceUnits.ZERO, 3600, 0, 0, 0));
        UsageLine unrated = new UsageLine(
                DAY, "guest", NodePool.UNKNOWN, new UsageAmounts(ServiceUnits.ZERO, ServiceUnits.ZERO, 360, 0, 0, 360));

        assertThat(shares(split(
                        List.of(bill(NodePool.UNKNOWN, "21")),
                        List.of(used("geo", CPU, 1), gpu, unrated),
                        ROSTER,
                        CostRules.Idle.SPREAD,
                        DAYS)))
                .startsWith("$1.00", "$19.00");
    }

    @Property
    void theSharesAddUpToTheBillInWholeCents(@ForAll long seed, @ForAll CostRules.Idle idle) {
        Random random = new Random(seed);
        List<NodePool> pools = List.of(CPU, SPOT, GPU, NodePool.UNKNOWN, new NodePool("", "", "c5.large"));
        long unit = random.nextBoolean() ? 10_000 : 1;
        List<CostLine> bill = Stream.generate(() -> new CostLine(
                        DAY.plusDays(random.nextInt(2)),
                        List.of("", "", "geo", "typo").get(random.nextInt(4)),
                        new Money((random.nextInt(99_999_999) - 9_999_999) * unit),
                        pools.get(random.nextInt(5)),
                        random.nextInt(9) == 0,
                        random.nextInt(9_999_999)))
                .limit(12)
                .toList();
        List<UsageLine> usage = Stream.generate(() -> used(
                        List.of("geo", "bio", "guest").get(random.nextInt(3)),
                        pools.get(random.nextInt(5)),
                        1 + random.nextInt(999)))
                .limit(random.nextInt(9))
                .toList();

        Spend spend = split(bill, usage, ROSTER, idle, DAYS);

        List<Money> parts = Stream.concat(
                        ROSTER.groups().stream().map(group -> spend.of(group.name(), DAYS)),
                        spend.unallocated(DAYS).stream().map(UnallocatedCost.Amount::cost))
                .toList();
        assertThat(parts.stream().reduce(Money.ZERO, Money::plus))
                .isEqualTo(bill.stream().map(CostLine::amount).reduce(Money.ZERO, Money::plus));
        assertThat(parts).allMatch(part -> part.micros() % unit == 0);
    }

    private static CostLine bill(NodePool pool, String dollars) {
        return new CostLine(DAY, "", Money.of(dollars), pool, false, 10 * 3600);
    }

    private static UsageLine used(String account, NodePool pool, long hours) {
        return new UsageLine(
                DAY,
                account,
                pool,
                new UsageAmounts(
                        ServiceUnits.of(hours), ServiceUnits.of(hours), hours * 3600, hours * 3600, hours * 3600, 0));
    }

    private static List<String> shares(Spend spend) {
        return Stream.concat(
                        ROSTER.groups().stream()
                                .map(group -> spend.of(group.name(), DAYS).toString()),
                        spend.unallocated(DAYS).stream()
                                .map(amount ->
                                        amount.cost() + " " + amount.cause().description()))
                .toList();
    }

    private static Spend split(
            List<CostLine> bill, List<UsageLine> usage, GroupDirectory directory, CostRules.Idle idle, DateRange days) {
        Attribution attribution =
                new Attribution(directory, new CostRules(2, Duration.ZERO, CostRules.Split.JOBS, idle), false);
        Spend spend = new Spend(days);
        days.days()
                .forEach(day -> spend.add(new DayCosts(
                                day,
                                true,
                                bill.stream()
                                        .filter(line -> line.day().equals(day))
                                        .toList(),
                                usage.stream()
                                        .filter(line -> line.day().equals(day))
                                        .map(MeterLine::unmetered)
                                        .toList(),
                                attribution)
                        .spend()));
        return spend;
    }
}
