package hpcbudget.core.app.service;

import static java.util.Comparator.comparing;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.bill.Cost;
import hpcbudget.core.metering.history.JobCosts;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.core.report.status.CycleStatus;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Recorded usage. */
public record UsageService(Site site, Actor actor) {
    public enum By {
        GROUP,
        USER,
        JOB,
        CLUSTER
    }

    /** A group, a user within a group, or an attempt of a job, which alone has a start. */
    public record Line(
            String name,
            String cluster,
            String group,
            String user,
            Optional<Instant> started,
            long jobs,
            ServiceUnits coreHours,
            ServiceUnits serviceUnits,
            boolean priced,
            Cost cost) {
        Line plus(Line other) {
            return new Line(
                    name,
                    cluster,
                    group,
                    user,
                    started,
                    jobs + other.jobs,
                    coreHours.plus(other.coreHours),
                    serviceUnits.plus(other.serviceUnits),
                    priced && other.priced,
                    cost.plus(other.cost));
        }
    }

    /** Each cluster's part of the same. Nothing unless the site has had several, and none of them was named. */
    public List<Line> byCluster(@Nullable String group, DateRange days) {
        return site.cluster().isEmpty() && site.read().clusters().read().hasSeveral()
                ? usage(group, days, By.CLUSTER)
                : List.of();
    }

    /** Of every group that the actor may see, or of one group or account. */
    public List<Line> usage(@Nullable String group, DateRange days, By by) {
        Repositories store = site.read();
        CycleStatus status = store.cycles().lastCycle();
        GroupDirectory directory = status.directory();
        Function<ChargedJob, Cost> costs = costs(store, status, days);
        ClusterChoice clusters = ClusterChoice.of(site, store);
        Map<List<Object>, Line> lines = new LinkedHashMap<>();
        store.jobs().visitWithMargins(days, charged -> {
            JobAttempt job = charged.attempt();
            String owner = directory.nameOf(charged.payer());
            boolean wanted = clusters.includes(charged)
                    && (group == null || group.equalsIgnoreCase(owner) || group.equalsIgnoreCase(job.account()));
            if (wanted && actor.seesJob(directory, charged)) {
                Line line = line(charged, by, owner, clusters, days, costs.apply(charged));
                if (line.jobs() > 0 || !line.cost().usd().isZero()) {
                    lines.merge(List.of(line.group(), by == By.JOB ? job.key() : line.name()), line, Line::plus);
                }
            }
        });
        if (group != null && lines.isEmpty()) {
            actor.find(directory, group);
        }
        return lines.values().stream()
                .sorted(
                        by == By.JOB
                                ? comparing((Line line) -> line.started().orElseThrow())
                                : comparing(Line::serviceUnits).reversed())
                .toList();
    }

    /** An attempt can have a cost in days on which it did not run. It then counts as no job. */
    private static Line line(
            ChargedJob charged, By by, String owner, ClusterChoice clusters, DateRange days, Cost cost) {
        JobAttempt job = charged.attempt();
        UsageAmounts use = charged.within(days);
        String name = switch (by) {
            case GROUP -> owner;
            case USER -> job.user();
            case JOB -> job.id();
            case CLUSTER -> clusters.register().nameOf(job.clusterKey());
        };
        return new Line(
                name,
                by == By.JOB ? clusters.nameOf(job) : "",
                by == By.CLUSTER ? "" : owner,
                by == By.USER || by == By.JOB ? job.user() : "",
                by == By.JOB ? Optional.of(Instant.ofEpochSecond(job.began())) : Optional.empty(),
                charged.lines().stream().anyMatch(line -> days.contains(line.day())) ? 1 : 0,
                use.coreHours(),
                use.units(),
                use.priced(),
                cost);
    }

    /** A stack whose store has just been restored has no configuration yet. Its usage is known, but not whose cost it is. */
    private Function<ChargedJob, Cost> costs(Repositories store, CycleStatus status, DateRange days) {
        Settings settings;
        try {
            settings = site.settings();
        } catch (BadInputException notConfigured) {
            return job -> new Cost(Money.ZERO, Cost.Basis.UNKNOWN);
        }
        JobCosts costs = JobCostService.costs(settings, store, status);
        return job -> costs.of(job, days);
    }
}
