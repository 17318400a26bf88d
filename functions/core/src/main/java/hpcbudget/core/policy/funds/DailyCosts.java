package hpcbudget.core.policy.funds;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.Checksum;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.ledger.fund.DailyCost;
import hpcbudget.core.metering.bill.DayCosts;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.job.JobOwner;
import hpcbudget.core.metering.job.MemberUsage;
import hpcbudget.core.metering.job.OnPremisesUse;
import hpcbudget.core.policy.UnitPrice;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What each group's days cost: a settled day its bill, and a later one the larger of its bill so far and an estimate. */
public final class DailyCosts {
    /** Whose jobs a day's cost was for. Each is asked only for the days that had a cost. */
    public interface Owners {
        SortedMap<LocalDate, MemberUsage> used(DateRange days);

        /** Nothing if the meter has not read the day. */
        Optional<DayCosts> metered(LocalDate day);

        /** Names the rules by which the meter shares cost, if there is one. */
        String rules();

        /** It has the prices of clusters that have no bill. */
        ClusterRegister clusters();
    }

    /** One day, by the account that was charged. */
    private record UsedDay(Map<String, SortedMap<JobOwner, Long>> weights, Map<String, OnPremisesUse> onPremises) {
        static final UsedDay NONE = new UsedDay(Map.of(), Map.of());
    }

    private final Spend spend;
    private final DailyUsage usage;
    private final LocalDate settled;
    private final Departments departments;
    private final Owners owners;
    private final ClusterRegister clusters;
    private final NavigableMap<LocalDate, UsedDay> used = new TreeMap<>();
    private final Map<LocalDate, Optional<DayCosts>> metered = new HashMap<>();

    /** A department's spend and usage include its groups'. */
    public DailyCosts(Spend spend, DailyUsage usage, LocalDate settled, Departments departments, Owners owners) {
        this.spend = spend;
        this.usage = usage;
        this.settled = settled;
        this.departments = departments;
        this.owners = owners;
        this.clusters = owners.clusters();
    }

    public DailyCost of(Group group, UnitPrice price) {
        List<Group> payers = payers(group);
        return new DailyCost() {
            @Override
            public Money on(LocalDate day) {
                return cost(group, day, price);
            }

            @Override
            public SortedMap<JobOwner, Long> weights(LocalDate day) {
                SortedMap<JobOwner, Long> all = new TreeMap<>(JobOwner.ORDER);
                payers.forEach(payer -> all.putAll(weightsOf(payer, day, price, () -> cost(payer, day, price))));
                return all;
            }
        };
    }

    /** For a caller that has its own figure for what the group's day cost. */
    public SortedMap<JobOwner, Long> weights(Group group, LocalDate day, Money whole) {
        return weightsOf(group, day, new UnitPrice(Money.ZERO, false), () -> whole);
    }

    /** Nothing on a day on which the group used no cluster that has a price of its own. */
    public Optional<OnPremisesUse> onPremises(Group group, LocalDate day) {
        return clusters.hasOwnPrices()
                ? Optional.ofNullable(
                        usedOn(day).onPremises().get(group.account().name()))
                : Optional.empty();
    }

    /** It changes if the cost of one of those days does, or the usage that it was for. The days have all settled. */
    long checksum(Group group, DateRange days) {
        Checksum checksum = new Checksum().add(owners.rules()).add(spend.checksum(group.name(), days));
        payers(group).forEach(payer -> checksum.add(payer.account().name()).add(usage.checksum(payer.account(), days)));
        return checksum.value();
    }

    /** Lets go of the days that have been read, since years of them do not fit in memory. */
    void forget() {
        used.clear();
        metered.clear();
    }

    private List<Group> payers(Group group) {
        return Stream.concat(Stream.of(group), departments.under(group.name()).stream())
                .toList();
    }

    private Money cost(Group group, LocalDate day, UnitPrice price) {
        return day.isAfter(settled) ? price.estimate(group, day, spend, usage) : spend.of(group.name(), day);
    }

    private SortedMap<JobOwner, Long> weightsOf(Group payer, LocalDate day, UnitPrice price, Supplier<Money> whole) {
        SortedMap<JobOwner, Long> byMeter = metered.computeIfAbsent(day, owners::metered)
                .map(costs -> costs.byOwner(payer.name(), price.amount()))
                .orElse(Collections.emptySortedMap());
        return onPremises(payer, day)
                .map(use -> use.weights(whole.get(), byMeter))
                .orElseGet(() -> byMeter.isEmpty()
                        ? usedOn(day).weights().getOrDefault(payer.account().name(), byMeter)
                        : byMeter);
    }

    /** The rest of the day's month is read with it. */
    private UsedDay usedOn(LocalDate day) {
        if (!used.containsKey(day)) {
            LocalDate next = requireNonNullElse(used.higherKey(day), LocalDate.MAX);
            DateRange days =
                    new DateRange(day, DateRange.earlier(YearMonth.from(day).atEndOfMonth(), next.minusDays(1)));
            days.days().forEach(each -> used.put(each, UsedDay.NONE));
            owners.used(days)
                    .forEach((each, own) -> used.put(
                            each,
                            new UsedDay(
                                    own.weights(),
                                    clusters.hasOwnPrices()
                                            ? own.onPremises(cluster -> clusters.usdPerUnit(cluster, each))
                                            : Map.of())));
        }
        return requireNonNull(used.get(day));
    }
}
