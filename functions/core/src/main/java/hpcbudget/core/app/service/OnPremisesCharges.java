package hpcbudget.core.app.service;

import static java.util.Comparator.comparing;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.bill.ProRata;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.report.finance.Chargeback;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** The lines of a chargeback for clusters that have no bill. */
record OnPremisesCharges(Repositories store, ClusterRegister clusters) {
    static OnPremisesCharges of(Repositories store) {
        return new OnPremisesCharges(store, store.clusters().read());
    }

    /** The units of a job that a bill pays for. */
    long billedUnits(ChargedJob job, DateRange days) {
        return job.lines().stream()
                .filter(line -> days.contains(line.day()) && price(job, line).isEmpty())
                .mapToLong(line -> line.use().units().micros())
                .sum();
    }

    /** A line for each user, in whole cents that add up to the group's cost. */
    List<Chargeback.Line> lines(YearMonth month, DateRange days, GroupDirectory directory) {
        if (clusters.clusters().stream()
                .allMatch(cluster -> cluster.usdPerUnit().isEmpty())) {
            return List.of();
        }
        Map<String, SortedMap<String, Long>> byAccount = new HashMap<>();
        store.jobs()
                .visit(
                        days,
                        job -> job.lines().stream()
                                .filter(line -> days.contains(line.day()))
                                .forEach(line -> price(job, line)
                                        .map(price -> price.scaled(line.use().units(), ServiceUnits.ONE))
                                        .filter(cost -> !cost.isZero())
                                        .ifPresent(cost -> byAccount
                                                .computeIfAbsent(job.payer(), unused -> new TreeMap<>())
                                                .merge(job.attempt().user(), cost.micros(), Long::sum))));
        List<Chargeback.Line> lines = new ArrayList<>();
        for (Group group : directory.groups().stream()
                .sorted(comparing(Group::costCentre).thenComparing(Group::name))
                .toList()) {
            SortedMap<String, Long> users = byAccount.get(group.account().name());
            if (users != null) {
                ProRata.of(
                                Money.of(Money.sum(users.values().stream().map(Money::new))
                                        .toTheCent()),
                                users)
                        .forEach((user, share) -> lines.add(new Chargeback.Line(
                                month,
                                Chargeback.Kind.ON_PREMISES,
                                group.costCentre(),
                                group.name().toString(),
                                user,
                                share)));
            }
        }
        return lines;
    }

    private Optional<Money> price(ChargedJob job, UsageLine line) {
        return clusters.usdPerUnit(job.attempt().clusterKey(), line.day());
    }
}
