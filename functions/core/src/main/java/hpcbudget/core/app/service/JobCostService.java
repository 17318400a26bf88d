package hpcbudget.core.app.service;

import static java.util.Comparator.comparing;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.history.JobCosts;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.job.JobRepository;
import hpcbudget.core.metering.job.JobSearch;
import hpcbudget.core.metering.meter.MachineQuote;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.report.status.CycleStatus;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What jobs have cost. */
public record JobCostService(Site site, Actor actor) {
    /** How far back a job is looked for, in days. Most questions are about recent ones. */
    private static final List<Integer> SEARCHES = List.of(21, 120, 3660);

    /** One run of a job, or of one of its tasks, machine by machine. */
    public record Attempt(JobAttempt job, String group, List<JobCosts.Part> parts) {}

    /** The cost of single jobs. Use that has neither a meter nor a settled bill goes at the prices of the last cycle. */
    public static JobCosts costs(Settings settings, Repositories store, CycleStatus status) {
        Map<String, Money> prices = new HashMap<>();
        status.groups()
                .forEach(group -> group.pricePerUnit()
                        .ifPresent(price -> prices.put(group.group().account().name(), price)));
        Optional<Money> ofCore = Optional.ofNullable(settings.corePrice().perWeek())
                .map(week -> week.scaled(ServiceUnits.ONE, ServiceUnits.CORE_WEEK));
        return store.costs(settings.attribution(status.today()))
                .jobs(account -> Optional.ofNullable(prices.get(account)).or(() -> ofCore));
    }

    /**
     * Every attempt of a job, an array or one of its tasks. A job that the actor may not see is unknown to them.
     *
     * @param by the last day on which to look, since Slurm reuses ids
     */
    public List<Attempt> cost(String id, LocalDate by) {
        Repositories store = site.read();
        CycleStatus status = store.cycles().lastCycle();
        GroupDirectory directory = status.directory();
        JobCosts costs = costs(site.settings(), store, status);
        JobRepository jobs = site.cluster().map(store::on).orElse(store).jobs();
        List<ChargedJob> visible = find(jobs, id, by).stream()
                .filter(job -> actor.seesJob(directory, job))
                .toList();
        List<Attempt> attempts = ClusterChoice.of(site, store).only(id, visible).stream()
                .sorted(comparing((ChargedJob job) -> job.attempt().filedUnder())
                        .thenComparingLong(job -> job.attempt().began()))
                .map(job ->
                        new Attempt(job.attempt(), directory.nameOf(job.payer()), costs.parts(job, DateRange.ALWAYS)))
                .toList();
        if (attempts.isEmpty()) {
            throw new BadInputException("no job " + Text.quote(id) + " had run by " + by + ", as of the cycle at "
                    + status.at().truncatedTo(ChronoUnit.SECONDS) + "; check its number, or wait for the next cycle");
        }
        return attempts;
    }

    /** The job on the dearest machine that its partition has had in the last month, if the meter knows of any. */
    public Optional<MachineQuote> quote(JobAttempt planned, LocalDate today) {
        return site.settings()
                .meter()
                .flatMap(rules -> site.read().machines().on(new DateRange(today.minusMonths(1), today)).stream()
                        .filter(machine -> machine.meterable()
                                && machine.pool().queue().equals(planned.partition())
                                && (planned.resources().gpus() == 0
                                        || machine.size().gpus() > 0))
                        .map(machine -> MachineQuote.of(
                                planned.resources(),
                                planned.seconds(),
                                machine.size(),
                                machine.price().latest().orElseThrow(),
                                rules.on(Optional.empty())))
                        .max(comparing(MachineQuote::alone)));
    }

    /** A job that was submitted near the start of a search may have earlier attempts, so the search goes on. */
    private static List<ChargedJob> find(JobRepository jobs, String id, LocalDate by) {
        List<ChargedJob> found = List.of();
        for (int days : SEARCHES) {
            DateRange range = new DateRange(by.minusDays(days), by);
            found = JobSearch.byId(visitor -> jobs.visitWithMargins(range, visitor), id);
            if (!found.isEmpty()
                    && found.stream()
                            .allMatch(job -> job.attempt()
                                    .filedUnder()
                                    .isAfter(range.first().plusWeeks(1)))) {
                break;
            }
        }
        return found;
    }
}
