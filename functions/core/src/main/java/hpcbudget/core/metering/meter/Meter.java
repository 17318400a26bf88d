package hpcbudget.core.metering.meter;

import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.ValidMeterRepository;
import hpcbudget.core.metering.job.JobRepository;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachineClusters;
import hpcbudget.core.metering.machine.MachineRepository;
import hpcbudget.core.metering.machine.MeterRules;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Brings the metered days up to date with the record of machines and jobs. */
public record Meter(
        MachineRepository machines,
        JobRepository jobs,
        MeterRepository readings,
        ClusterRegister clusters,
        Rules rules,
        MachineClusters machineClusters) {
    /** The days that have usually not settled are metered however little time is left, because limits rest on them. */
    private static final int URGENT_DAYS = 4;

    /** As far back as there is a bill. */
    private static final int MONTHS = 13;

    /** With {@code spread}, jobs pay for booting, idling and the part of a machine that nobody uses. */
    public record Rules(MeterRules.Margins margins, boolean spread) {}

    /** Meters today and each day that has changed, the latest first. Says whether it did them all before time ran out. */
    public boolean update(Instant now, BooleanSupplier timeIsLeft) {
        LocalDate today = DateRange.dayOf(now);
        LocalDate first = DateRange.later(machines.firstDay().orElse(today.plusDays(1)), today.minusMonths(MONTHS));
        ValidMeterRepository.Days valid = readings.validUnder(rules);
        for (LocalDate day = today; !day.isBefore(first); day = day.minusDays(1)) {
            if (valid.days().contains(day)) {
                continue;
            }
            if (day.isBefore(today.minusDays(URGENT_DAYS)) && !timeIsLeft.getAsBoolean()) {
                return false;
            }
            List<Machine> up = machines.on(DateRange.of(day));
            DayMeter metered = new DayMeter(day, up, jobsAround(day, up), rules, now);
            valid = day.isBefore(today) ? valid.including(day) : valid;
            readings.save(day, metered.result(), metered.readings(), valid);
        }
        return true;
    }

    /** The jobs whose run, boot or idle time falls on the day. */
    private NodeJobs jobsAround(LocalDate day, List<Machine> up) {
        Instant midnight = DateRange.startOf(day);
        Instant from = midnight.minus(rules.margins().idle());
        Instant to = DateRange.startOf(day.plusDays(1)).plus(rules.margins().boot());
        NodeJobs around = new NodeJobs(from.getEpochSecond(), to.getEpochSecond(), clusters, machineClusters);
        jobs.visitShardsOn(new DateRange(DateRange.dayOf(from.minusSeconds(1)), DateRange.dayOf(to)), around::add);

        // Only a machine's first job pays for its boot. For one that has stood empty, it takes earlier days to tell.
        List<Machine> inDoubt = up.stream()
                .filter(machine -> machine.meterable() && machine.firstSecond() < from.getEpochSecond())
                .filter(machine -> around.on(machine).stream()
                                .mapToLong(run -> run.began)
                                .min()
                                .orElse(0)
                        > midnight.getEpochSecond())
                .collect(toCollection(ArrayList::new));
        for (LocalDate earlier = DateRange.dayOf(from).minusDays(1); ; earlier = earlier.minusDays(1)) {
            long read = DateRange.startOf(earlier.plusDays(1)).getEpochSecond();
            inDoubt.removeIf(machine -> machine.firstSecond() >= read || around.ranEarlierOn(machine));
            if (inDoubt.isEmpty() || earlier.isBefore(day.minusDays(ValidMeterRepository.FIRST_JOB_SEARCH.toDays()))) {
                return around;
            }
            jobs.visitShardsOn(DateRange.of(earlier), around::addEarlier);
        }
    }
}
