package hpcbudget.core.app.service;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.ledger.fund.DailyCost;
import hpcbudget.core.ledger.fund.FundLine;
import hpcbudget.core.metering.bill.ProRata;
import hpcbudget.core.metering.job.JobOwner;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** One group's use of clusters that have no bill. Its funds pay for that like any cost, and a chargeback shows it apart. */
record OnPremisesCharges(Map<LocalDate, Day> days) {
    static final OnPremisesCharges NONE = new OnPremisesCharges(Map.of());

    /**
     * @param priced in millionths of a dollar
     * @param billedUnits the same day's use of the clusters that have a bill
     */
    record Day(SortedMap<JobOwner, Long> priced, SortedMap<JobOwner, Long> billedUnits) {
        Money cost() {
            return Money.sum(priced.values().stream().map(Money::new));
        }
    }

    static Map<String, OnPremisesCharges> byAccount(Repositories store, DateRange span) {
        ClusterRegister clusters = store.clusters().read();
        Map<String, OnPremisesCharges> byAccount = new HashMap<>();
        if (clusters.clusters().stream()
                .allMatch(cluster -> cluster.usdPerUnit().isEmpty())) {
            return byAccount;
        }
        store.jobs()
                .visit(
                        span,
                        job -> job.lines().stream()
                                .filter(line -> span.contains(line.day())
                                        && line.use().units().micros() > 0)
                                .forEach(line -> {
                                    Day day = byAccount
                                            .computeIfAbsent(
                                                    job.payer(), unused -> new OnPremisesCharges(new HashMap<>()))
                                            .days
                                            .computeIfAbsent(
                                                    line.day(),
                                                    unused -> new Day(
                                                            new TreeMap<>(JobOwner.ORDER),
                                                            new TreeMap<>(JobOwner.ORDER)));
                                    ServiceUnits units = line.use().units();
                                    clusters.usdPerUnit(job.attempt().clusterKey(), line.day())
                                            .ifPresentOrElse(
                                                    price -> day.priced.merge(
                                                            JobOwner.of(job.attempt()),
                                                            price.scaled(units, ServiceUnits.ONE)
                                                                    .micros(),
                                                            Long::sum),
                                                    () -> day.billedUnits.merge(
                                                            JobOwner.of(job.attempt()), units.micros(), Long::sum));
                                }));
        byAccount
                .values()
                .forEach(own -> own.days.values().removeIf(day -> day.cost().isZero()));
        return byAccount;
    }

    /** @param metered whether the billed cost is weighed by a meter, which leaves out the jobs on the premises */
    DailyCost addedTo(DailyCost billed, boolean metered) {
        return new DailyCost() {
            @Override
            public Money on(LocalDate date) {
                Day day = days.get(date);
                return billed.on(date).plus(day == null ? Money.ZERO : day.cost());
            }

            @Override
            public SortedMap<JobOwner, Long> weights(LocalDate date) {
                Day day = days.get(date);
                if (day == null) {
                    return billed.weights(date);
                }
                SortedMap<JobOwner, Long> ofBill = new TreeMap<>(metered ? billed.weights(date) : day.billedUnits);
                ofBill.keySet().retainAll(day.billedUnits.keySet());
                SortedMap<JobOwner, Long> all = new TreeMap<>(day.priced);
                Money bill = billed.on(date).atLeast(Money.ZERO);
                (ofBill.isEmpty() ? Map.of(JobOwner.NOBODY, bill) : ProRata.of(bill, ofBill))
                        .forEach((owner, share) -> all.merge(owner, share.micros(), Long::sum));
                all.values().removeIf(weight -> weight == 0);
                return all;
            }
        };
    }

    /** Gives each line with its part that is on the premises. What rounding leaves goes to the line with the most billed cost. */
    void split(List<FundLine> lines, DailyCost cost, BiConsumer<FundLine, Money> parts) {
        Map<LocalDate, List<FundLine>> spent = new HashMap<>();
        for (FundLine line : lines) {
            if (line.kind() == FundLine.Kind.SPEND && days.containsKey(line.day())) {
                spent.computeIfAbsent(line.day(), unused -> new ArrayList<>()).add(line);
            } else {
                parts.accept(line, Money.ZERO);
            }
        }
        spent.forEach((date, ofDay) -> {
            Day day = requireNonNull(days.get(date));
            Map<String, Long> priced = byUser(day.priced);
            Map<String, Long> all = byUser(cost.weights(date));
            Function<FundLine, Money> part = line -> line.amount()
                    .times(-1)
                    .scaled(priced.getOrDefault(line.user(), 0L), all.getOrDefault(line.user(), 1L));
            ofDay.sort(comparing(line -> line.amount().plus(part.apply(line))));
            List<FundLine> others = ofDay.subList(1, ofDay.size());
            others.forEach(line -> parts.accept(line, part.apply(line)));
            parts.accept(
                    ofDay.get(0), day.cost().minus(Money.sum(others.stream().map(part))));
        });
    }

    private static Map<String, Long> byUser(Map<JobOwner, Long> weights) {
        return weights.entrySet().stream().collect(toMap(each -> each.getKey().user(), Map.Entry::getValue, Long::sum));
    }
}
