package hpcbudget.core.policy.funds;

import static java.util.stream.Collectors.toMap;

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
import hpcbudget.core.policy.UnitPrice;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What each group's days cost: a settled day its bill, and a later one the larger of its bill so far and an estimate. */
public final class DailyCosts {
    /** Whose jobs a day's cost was for. Each is asked only for the days that had a cost. */
    public interface Owners {
        SortedMap<LocalDate, MemberUsage> used(DateRange days);

        /** Nothing if the meter has not read the day. */
        Optional<DayCosts> metered(LocalDate day);
    }

    private final Spend spend;
    private final DailyUsage usage;
    private final LocalDate settled;
    private final Departments departments;
    private final Owners owners;
    private final Map<YearMonth, Map<LocalDate, Map<String, SortedMap<JobOwner, Long>>>> used = new HashMap<>();
    private final Map<LocalDate, Optional<DayCosts>> metered = new HashMap<>();

    /** A department's spend and usage include its groups'. */
    public DailyCosts(Spend spend, DailyUsage usage, LocalDate settled, Departments departments, Owners owners) {
        this.spend = spend;
        this.usage = usage;
        this.settled = settled;
        this.departments = departments;
        this.owners = owners;
    }

    public DailyCost of(Group group, UnitPrice price) {
        List<Group> payers = Stream.concat(Stream.of(group), departments.under(group.name()).stream())
                .toList();
        return new DailyCost() {
            @Override
            public Money on(LocalDate day) {
                return day.isAfter(settled) ? price.estimate(group, day, spend, usage) : spend.of(group.name(), day);
            }

            @Override
            public SortedMap<JobOwner, Long> weights(LocalDate day) {
                SortedMap<JobOwner, Long> all = new TreeMap<>(JobOwner.ORDER);
                payers.forEach(payer -> all.putAll(weightsOf(payer, day, price)));
                return all;
            }
        };
    }

    private Map<JobOwner, Long> weightsOf(Group payer, LocalDate day, UnitPrice price) {
        return metered.computeIfAbsent(day, owners::metered)
                .<Map<JobOwner, Long>>map(costs -> costs.byOwner(payer.name(), price.amount()))
                .filter(weights -> !weights.isEmpty())
                .orElseGet(() -> used.computeIfAbsent(YearMonth.from(day), this::usedIn)
                        .getOrDefault(day, Map.of())
                        .getOrDefault(payer.account().name(), Collections.emptySortedMap()));
    }

    private Map<LocalDate, Map<String, SortedMap<JobOwner, Long>>> usedIn(YearMonth month) {
        return owners.used(DateRange.of(month)).entrySet().stream()
                .collect(toMap(Map.Entry::getKey, each -> each.getValue().weights()));
    }
}
