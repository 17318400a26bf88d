package hpcbudget.core.metering.history;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.bill.Cost;
import hpcbudget.core.metering.bill.DayCosts;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.meter.CostBearer;
import hpcbudget.core.metering.meter.JobReading;
import hpcbudget.core.metering.meter.MeterRepository;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.metering.rate.UsageAmounts;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Says what jobs cost. It keeps the readings of one filed day at a time, so ask about jobs in the order in which they are filed. */
public final class JobCosts {
    /**
     * What an attempt cost on one machine on one day.
     *
     * @param instance empty, as the node is, for unmetered time
     * @param metered the machine's time at its price
     */
    public record Part(LocalDate day, String instance, String node, NodePool pool, Money metered, Cost cost) {}

    private record Dated(LocalDate day, JobReading reading) {}

    private final CostRepository costs;
    private final MeterRepository meter;
    private final ClusterRegister clusters;
    private final Function<String, Optional<Money>> perUnit;
    private final Map<LocalDate, DayCosts> days = new HashMap<>();
    private final Map<LocalDate, Map<JobAttempt.Key, List<Dated>>> lastFiledDay = new HashMap<>();

    JobCosts(
            CostRepository costs,
            MeterRepository meter,
            ClusterRegister clusters,
            Function<String, Optional<Money>> perUnit) {
        this.clusters = clusters;
        this.costs = costs;
        this.meter = meter;
        this.perUnit = perUnit;
    }

    public Cost of(ChargedJob job) {
        return of(job, DateRange.ALWAYS);
    }

    public Cost of(ChargedJob job, DateRange within) {
        return Cost.sum(parts(job, within).stream().map(Part::cost));
    }

    /** In order of their days. */
    public List<Part> parts(ChargedJob job, DateRange within) {
        List<Dated> readings = new ArrayList<>(readings(job.attempt()));
        Set<LocalDate> read = readings.stream().map(Dated::day).collect(toSet());
        job.lines().stream()
                .filter(line -> !read.contains(line.day()))
                .forEach(line -> readings.add(new Dated(
                        line.day(),
                        new JobReading(
                                job.attempt().key(), CostBearer.unmetered(line), "", "", Money.ZERO, line.use()))));
        return readings.stream()
                .filter(dated -> within.contains(dated.day()))
                .sorted(comparing(Dated::day))
                .map(dated -> clusters.usdPerUnit(job.attempt().clusterKey(), dated.day())
                        .map(price -> onPremises(dated, price))
                        .orElseGet(() -> part(dated.day(), dated.reading())))
                .toList();
    }

    private static Part onPremises(Dated dated, Money usdPerUnit) {
        UsageAmounts use = dated.reading().use();
        return new Part(
                dated.day(),
                "",
                "",
                dated.reading().bearer().pool(),
                Money.ZERO,
                new Cost(usdPerUnit.times(use.units()), use.priced() ? Cost.Basis.OWN_PRICE : Cost.Basis.UNKNOWN));
    }

    private Part part(LocalDate day, JobReading reading) {
        CostBearer bearer = reading.bearer();
        Cost cost = days.computeIfAbsent(day, costs::day)
                .of(bearer, reading.cost(), reading.use(), perUnit.apply(bearer.payer()));
        return new Part(day, reading.instance(), reading.node(), bearer.pool(), reading.cost(), cost);
    }

    private List<Dated> readings(JobAttempt job) {
        if (!costs.attribution().metered()) {
            return List.of();
        }
        lastFiledDay.keySet().retainAll(Set.of(job.filedUnder()));
        return lastFiledDay
                .computeIfAbsent(
                        job.filedUnder(),
                        filed -> meter.ofJobsFiledUnder(filed).stream()
                                .flatMap(batch ->
                                        batch.readings().stream().map(reading -> new Dated(batch.day(), reading)))
                                .collect(groupingBy(dated -> dated.reading().job())))
                .getOrDefault(job.key(), List.of());
    }
}
