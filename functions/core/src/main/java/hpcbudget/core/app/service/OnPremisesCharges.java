package hpcbudget.core.app.service;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.ledger.fund.DailyCost;
import hpcbudget.core.ledger.fund.FundLine;
import hpcbudget.core.metering.job.JobOwner;
import hpcbudget.core.metering.job.OnPremisesUse;
import hpcbudget.core.policy.funds.DailyCosts;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** One group's use of clusters that have no bill. Its funds pay for that like any cost, and a chargeback shows it apart. */
record OnPremisesCharges(DailyCosts costs, Group group) {
    Money on(LocalDate day) {
        return costs.onPremises(group, day).map(OnPremisesUse::cost).orElse(Money.ZERO);
    }

    DailyCost addedTo(Function<LocalDate, Money> bill) {
        return new DailyCost() {
            @Override
            public Money on(LocalDate day) {
                return bill.apply(day).plus(OnPremisesCharges.this.on(day));
            }

            @Override
            public SortedMap<JobOwner, Long> weights(LocalDate day) {
                return costs.weights(group, day, on(day));
            }
        };
    }

    /** Gives each line with its part that is on the premises. What rounding leaves goes to the line with the most billed cost. */
    void split(List<FundLine> lines, DailyCost cost, BiConsumer<FundLine, Money> parts) {
        Map<LocalDate, List<FundLine>> spent = new HashMap<>();
        for (FundLine line : lines) {
            if (line.kind() == FundLine.Kind.SPEND
                    && costs.onPremises(group, line.day()).isPresent()) {
                spent.computeIfAbsent(line.day(), unused -> new ArrayList<>()).add(line);
            } else {
                parts.accept(line, Money.ZERO);
            }
        }
        spent.forEach((date, ofDay) -> {
            OnPremisesUse day = costs.onPremises(group, date).orElseThrow();
            Map<String, Long> priced = byUser(day.priced());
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
