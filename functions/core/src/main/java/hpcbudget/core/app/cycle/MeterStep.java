package hpcbudget.core.app.cycle;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.bill.CostRules;
import hpcbudget.core.metering.bill.MeterCheck;
import hpcbudget.core.metering.machine.MeterRules;
import hpcbudget.core.metering.meter.Meter;
import hpcbudget.core.metering.meter.MeterDay;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;

/** Meters the days that have changed, and says where the meter cannot be trusted. */
final class MeterStep {
    private static final int DAYS_CHECKED = 7;

    private final Settings settings;
    private final Repositories store;
    private final Instant now;

    MeterStep(Settings settings, Repositories store, Instant now) {
        this.settings = settings;
        this.store = store;
        this.now = now;
    }

    /** For when the jobs and the bill have been read. */
    List<Problem> take(MeterRules rules, CycleClusters site, LocalDate settledThrough, BooleanSupplier timeIsLeft) {
        CostRules costs = settings.costs();
        Optional<ClusterSnapshot> cluster =
                site.all().stream().flatMap(each -> each.snapshot().stream()).findFirst();
        Meter meter = new Meter(
                store.machines(),
                store.jobs(),
                store.meter(),
                site.register(),
                new Meter.Rules(rules.on(cluster), costs.idle() == CostRules.Idle.SPREAD),
                site.machines());
        if (!meter.update(now, timeIsLeft)) {
            return List.of(
                    Problem.warning(
                            "meter/behind",
                            "The meter is catching up",
                            "There were more days to meter than one cycle could do. Until it is done, earlier days are divided as they were before."));
        }
        DateRange recent =
                new DateRange(DateRange.dayOf(now).minusDays(costs.settleDays() + DAYS_CHECKED), DateRange.dayOf(now));
        SortedMap<LocalDate, MeterDay> days = store.meter().days(recent);
        if (days.isEmpty() && !store.usage().read(recent).isEmpty()) {
            return List.of(
                    Problem.warning(
                            "meter/empty",
                            "The meter has no machines",
                            "Jobs ran from " + recent
                                    + ", but no machine is on record. They are priced by service units, which without rates count CPUs and no GPUs."));
        }
        return MeterCheck.problems(days, store.bill(costs).lines(recent), settledThrough, costs);
    }

    /** Without a meter or rates, a job's part of the bill goes by its CPUs, however many GPUs it holds. */
    Optional<Problem> gpusSharedByCpus(Optional<ClusterSnapshot> cluster) {
        if (settings.costs().split() != CostRules.Split.JOBS
                || !settings.rates().isEmpty()) {
            return Optional.empty();
        }
        SortedSet<String> partitions = new TreeSet<>();
        cluster.ifPresentOrElse(
                seen -> seen.nodes().stream()
                        .filter(node -> node.gpus() > 0)
                        .forEach(node -> partitions.addAll(node.partitions())),
                () -> store.jobs()
                        .visit(new DateRange(DateRange.dayOf(now).minusWeeks(2), DateRange.dayOf(now)), job -> {
                            if (job.attempt().resources().gpus() > 0) {
                                partitions.add(job.attempt().partition());
                            }
                        }));
        return partitions.isEmpty()
                ? Optional.empty()
                : Optional.of(Problem.warning(
                                "split/gpus-by-cpus",
                                "GPU machines are shared out by CPU count",
                                "There are GPUs in "
                                        + Text.list(partitions.stream()
                                                .map(Text::quote)
                                                .toList())
                                        + ", but the bill is split by core-hours. A job that holds a machine's GPUs with one CPU pays almost nothing, and other groups pay the rest. Add a machines section to meter them, or rates.")
                        .withFix("hpcbudget rates suggest"));
    }
}
