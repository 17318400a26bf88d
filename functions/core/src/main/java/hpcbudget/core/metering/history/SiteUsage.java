package hpcbudget.core.metering.history;

import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.rate.UsageLine;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Use, told apart by whether a bill pays for it or its cluster has a price of its own. */
record SiteUsage(List<UsageLine> billed, List<Priced> onPremises) {
    record Priced(UsageLine line, Money cost) {}

    static SiteUsage of(Map<ClusterKey, List<UsageLine>> byCluster, ClusterRegister clusters) {
        SiteUsage usage = new SiteUsage(new ArrayList<>(), new ArrayList<>());
        byCluster.forEach((cluster, lines) -> {
            Map<LocalDate, Optional<Money>> prices = new HashMap<>();
            for (UsageLine line : lines) {
                prices.computeIfAbsent(line.day(), day -> clusters.usdPerUnit(cluster, day))
                        .ifPresentOrElse(
                                price -> usage.onPremises.add(
                                        new Priced(line, price.times(line.use().units()))),
                                () -> usage.billed.add(line));
            }
        });
        return usage;
    }

    /** Adds what is on the premises to the history of the rest. */
    SpendHistory completing(SpendHistory history, GroupDirectory directory) {
        for (Priced each : onPremises) {
            history.usage().addOnPremises(each.line());
            directory
                    .withAccount(each.line().account())
                    .ifPresent(group -> history.spend()
                            .chargeOnPremises(group.name(), each.line().day(), each.cost()));
        }
        return history;
    }
}
