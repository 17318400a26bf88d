package hpcbudget.core.app.cycle;

import static java.util.stream.Collectors.groupingBy;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterId;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.QueueTags;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ProblemKeys;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.bill.BillRepository;
import hpcbudget.core.metering.instance.InstanceCollector;
import hpcbudget.core.metering.job.JobCollector;
import hpcbudget.core.metering.job.JobRepository;
import hpcbudget.core.metering.job.JobSource;
import hpcbudget.core.metering.job.SetAsideJob;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.core.metering.rate.PriceCache;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.metering.reserve.ReserveInputs;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Asks the world outside, and records what it says. A source that fails leaves a problem and a gap, and stops no other. */
final class SourceReader {
    private final Ports ports;
    private final Repositories store;
    private final LocalDate firstDay;
    private final Instant now;
    private final Consumer<Problem> problems;
    private Supplier<List<JobAttempt>> activeJobs = List::of;
    private final Set<String> accountsInDoubt = new HashSet<>();

    /** The first day is the earliest that any decision looks at. */
    SourceReader(Ports ports, Repositories store, LocalDate firstDay, Instant now, Consumer<Problem> problems) {
        this.ports = ports;
        this.store = store;
        this.firstDay = firstDay;
        this.now = now;
        this.problems = problems;
    }

    /** Lets a head node send the jobs that {@link #collectJobs} will ask for together with its snapshot. */
    static void announceJobs(Ports ports, Repositories store, Instant now) {
        ports.jobs()
                .filter(source -> !source.isDump())
                .ifPresent(source -> store.jobs()
                        .cursor()
                        .flatMap(cursor -> cursor.startOfOnlyPiece(now))
                        .ifPresent(source::expectReadFrom));
    }

    /** Whether the record of jobs is now up to date. */
    boolean collectJobs(Optional<ClusterSnapshot> cluster, JobPricer pricing, BooleanSupplier timeIsLeft) {
        // Who pays for a job depends on the cluster's accounts, so even a dump waits for them.
        Optional<JobSource> source = ports.jobs()
                .filter(jobs -> cluster.isPresent() || ports.cluster().isEmpty());
        source.ifPresent(jobs -> jobs.warnings().forEach(problems));
        if (source.isEmpty() || source.get().isBlank()) {
            return false;
        }
        JobRepository recorded = store.jobs();
        JobCollector collector = new JobCollector(source.get(), pricing, recorded);
        Optional<Boolean> caughtUp = attempt(
                ProblemKeys.NO_JOBS,
                "record of jobs",
                "Limits that depend on it stay as they are.",
                () -> collector.collect(
                        cluster.map(seen -> seen.config().cluster()).orElse(ClusterId.UNNAMED),
                        firstDay,
                        now,
                        timeIsLeft));
        if (caughtUp.equals(Optional.of(false))) {
            problems.accept(
                    Problem.warning(
                            "jobs/behind",
                            "The record of jobs is catching up",
                            "There was more than one cycle could read. Limits that depend on it stay as they are until it is done."));
        }
        for (String partition : recorded.priceWhatHadNoRate(pricing)) {
            problems.accept(
                    Problem.failure(
                            "rates/" + partition,
                            "Partition " + partition + " has no rate",
                            "Jobs ran in " + Text.quote(partition)
                                    + ", on nodes that no node type covers. They are kept, and will be charged once one does; `hpcbudget rates suggest` drafts it."));
        }
        for (String account : collector.accountsInDoubt()) {
            accountsInDoubt.add(account);
            cluster.ifPresent(seen -> accountsInDoubt.addAll(seen.lineage(account)));
        }
        recorded.setAside().all().stream()
                .collect(groupingBy(SetAsideJob::account, TreeMap::new, Collectors.toList()))
                .forEach((account, rows) -> problems.accept(
                        setAside(account, rows, collector.accountsInDoubt().contains(account))));
        activeJobs = () -> collector.activeSince(now.minus(ReserveInputs.CYCLE));
        return caughtUp.orElse(false);
    }

    /** The accounts whose use is not known although the record of jobs is up to date, and those above them. */
    Set<String> accountsInDoubt() {
        return accountsInDoubt;
    }

    private static Problem setAside(String account, List<SetAsideJob> rows, boolean inDoubt) {
        SetAsideJob last = rows.get(rows.size() - 1);
        return Problem.warning(
                        "jobs/set-aside/" + account + "/" + last.rawId(),
                        "Some of Slurm's job records for " + Text.quote(account) + " are set aside",
                        "These jobs are not charged: "
                                + Text.list(
                                        rows.stream().map(SetAsideJob::rawId).toList()) + ". The row of job "
                                + last.rawId() + " was refused because " + last.reason() + ". "
                                + (inDoubt
                                        ? "One has no end, so the limits that depend on this account's use stay as they are until it has one. If the job is not running, the command below mends its row. Other groups go on."
                                        : "If they did run, charge them with `hpcbudget adjust`."))
                .withFix(inDoubt ? "sudo sacctmgr show runawayjobs" : "")
                .failing(inDoubt);
    }

    /** Of the jobs just collected, those that wait or run, or ended within the hour. */
    List<JobAttempt> activeJobs() {
        return activeJobs.get();
    }

    void readMachines() {
        ports.machines()
                .flatMap(source -> attempt(
                        ProblemKeys.NO_MACHINES,
                        "list of machines",
                        "Those on record are taken as still running, and jobs on any others are priced by service units.",
                        source::read))
                .ifPresent(rows -> store.machines().correct(rows, now));
    }

    void collectInstances(Optional<ClusterSnapshot> cluster, RateCard rates, PriceCache prices) {
        ports.instances()
                .flatMap(source -> attempt(
                        ProblemKeys.NO_MACHINES,
                        "list of instances",
                        "Machines on record are taken as still running, and EC2's events wait for the next cycle.",
                        () -> new InstanceCollector(
                                        source,
                                        store.instances(),
                                        store.machines(),
                                        prices,
                                        ports.wallClock().instant())
                                .collect(cluster, rates)))
                .ifPresent(found -> found.forEach(problems));
    }

    /** Whether the bill is now up to date. */
    boolean readBill(BillRepository bill) {
        return ports.costs()
                .flatMap(source ->
                        attempt(ProblemKeys.NO_BILL, "bill", "Limits that depend on it stay as they are.", () -> {
                            bill.refresh(source, firstDay, now);
                            return true;
                        }))
                .orElse(false);
    }

    /** If the tags cannot be read, it is left to the doctor to say so. */
    Map<String, Set<String>> queueTags() {
        try {
            return ports.queueTags().map(QueueTags::byQueue).orElse(Map.of());
        } catch (UnavailableException failure) {
            return Map.of();
        }
    }

    private <T> Optional<T> attempt(String key, String source, String consequence, Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (UnavailableException failure) {
            problems.accept(
                    Problem.failure(key, "The " + source + " could not be read", failure.reason() + " " + consequence));
            return Optional.empty();
        }
    }
}
