package hpcbudget.core.metering.history;

import static java.util.stream.Collectors.groupingBy;

import hpcbudget.core.cluster.ClusterRepository;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.RenameRepository;
import hpcbudget.core.metering.bill.Attribution;
import hpcbudget.core.metering.bill.BillRepository;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.bill.DayCosts;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.job.UsageRepository;
import hpcbudget.core.metering.meter.MeterDay;
import hpcbudget.core.metering.meter.MeterLine;
import hpcbudget.core.metering.meter.MeterRepository;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Works out who bears each day's cost, from the bill, the meter and the record of use. */
public record CostRepository(StoreSession session, Attribution attribution) {
    /** Machines and the bill keep a group's tag from before it was renamed. */
    public CostRepository {
        attribution = attribution.among(attribution.directory().knowing(new RenameRepository(session).read()));
    }

    public DayCosts day(LocalDate day) {
        DateRange days = DateRange.of(day);
        return day(day, settledThrough(), bill().lines(days), () -> usage(days).billed());
    }

    /**
     * The cost of single jobs.
     *
     * @param perUnit for an account, the price of a service unit that neither the meter nor a settled bill covers
     */
    public JobCosts jobs(Function<String, Optional<Money>> perUnit) {
        return new JobCosts(this, new MeterRepository(session), new ClusterRepository(session).read(), perUnit);
    }

    /** These lines alone, divided as those of settled days are. */
    public Spend spend(List<CostLine> bill, DateRange days) {
        return history(bill, usage(days).billed(), days, days, days.last()).spend();
    }

    /** @param span the days that the result can be asked about */
    SpendHistory history(DateRange days, DateRange span) {
        SiteUsage usage = usage(days);
        return usage.completing(
                history(bill().lines(days), usage.billed(), days, span, settledThrough()), attribution.directory());
    }

    private SpendHistory history(
            List<CostLine> bill, List<UsageLine> lines, DateRange days, DateRange span, LocalDate settledThrough) {
        DailyUsage usage = DailyUsage.of(lines, span);
        if (!attribution.needsJobs() && !attribution.metered()) {
            return new SpendHistory(Spend.of(bill, attribution.directory(), span), usage);
        }
        Map<LocalDate, List<CostLine>> billed = bill.stream().collect(groupingBy(CostLine::day));
        Map<LocalDate, List<UsageLine>> used = lines.stream().collect(groupingBy(UsageLine::day));
        Spend spend = new Spend(span, Optional.of(settledThrough).filter(day -> attribution.metered()));
        for (LocalDate day : days.days()) {
            DayCosts costs = day(
                    day, settledThrough, billed.getOrDefault(day, List.of()), () -> used.getOrDefault(day, List.of()));
            spend.add(costs.spend());
            costs.meteredUnits().forEach((account, units) -> usage.meter(account, day, units));
        }
        return new SpendHistory(spend, usage);
    }

    private DayCosts day(
            LocalDate day, LocalDate settledThrough, List<CostLine> bill, Supplier<List<UsageLine>> usage) {
        Optional<MeterDay> metered = attribution.metered() ? new MeterRepository(session).day(day) : Optional.empty();
        return new DayCosts(
                day,
                !day.isAfter(settledThrough),
                bill,
                metered.map(MeterDay::lines)
                        .orElseGet(() ->
                                usage.get().stream().map(MeterLine::unmetered).toList()),
                attribution);
    }

    private SiteUsage usage(DateRange days) {
        return SiteUsage.of(new UsageRepository(session).byCluster(days), new ClusterRepository(session).read());
    }

    private LocalDate settledThrough() {
        return bill().settledThrough().orElse(LocalDate.MIN);
    }

    private BillRepository bill() {
        return new BillRepository(session, attribution.rules());
    }
}
