package hpcbudget.slurm.sacct;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.rate.Hostlist;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.metering.rate.RepeatedIds;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Set;

/** Looks over the jobs of a dump for what would be charged wrongly. */
final class JobChecks {
    private static final long MAX_CPU_SECONDS = 1L << 42;

    private final Lines lines;
    private final DumpWarnings warnings;
    private final RateCard rates;
    private final RepeatedIds repeats = new RepeatedIds();
    private final Set<String> resized = new HashSet<>();

    // Each stays true until a job shows that Slurm records that resource.
    private boolean gpusInDoubt;
    private boolean memoryInDoubt;

    JobChecks(Lines lines, DumpWarnings warnings, RateCard rates) {
        this.lines = lines;
        this.warnings = warnings;
        this.rates = rates;
        this.gpusInDoubt = chargesForGpus();
        this.memoryInDoubt = rates.types().stream().anyMatch(type -> type.memoryMb() > 0);
    }

    void check(JobAttempt job, long line) {
        requireBelievable(job, line);
        if (job.state().equals("RESIZING")) {
            resized.add(job.rawId());
        }
        if (job.elapsed() == 0) {
            return;
        }
        if (job.resources().cpus() == 0) {
            warnings.add(DumpWarnings.Kind.NO_CPUS, line);
        }
        if (job.seconds() < job.elapsed() && !resized.contains(job.rawId())) {
            warnings.add(DumpWarnings.Kind.STARTS_BEFORE_SUBMIT, line);
        }
        if (job.submit() == JobAttempt.UNKNOWN && repeats.isInDoubt(job)) {
            warnings.add(
                    job.start() == JobAttempt.UNKNOWN
                            ? DumpWarnings.Kind.REPEATED_ID
                            : DumpWarnings.Kind.OVERLAPPING_ROWS,
                    line);
        }
        if (gpusInDoubt || memoryInDoubt) {
            checkWhatIsRecorded(job, line);
        }
    }

    void finish() {
        if (!chargesForGpus()) {
            warnings.withdraw(DumpWarnings.Kind.PARTS_OF_GPUS);
        }
        if (!gpusInDoubt) {
            warnings.withdraw(DumpWarnings.Kind.NO_GPUS);
        }
        if (!memoryInDoubt) {
            warnings.withdraw(DumpWarnings.Kind.NO_MEMORY);
        }
    }

    private void requireBelievable(JobAttempt job, long line) {
        long first = job.submit() == JobAttempt.UNKNOWN ? job.start() : job.submit();
        if (job.elapsed() > JobAttempt.MAX_SECONDS
                || (job.start() != JobAttempt.UNKNOWN
                        && job.seconds() > 0
                        && job.ended() - first > JobAttempt.MAX_SECONDS)
                || job.resources().cpus() * job.elapsed() > MAX_CPU_SECONDS) {
            throw lines.error(
                    line,
                    "job " + job.id()
                            + " is too long or too large to be believed; if it never ended, sacctmgr show runawayjobs mends it");
        }
    }

    private void checkWhatIsRecorded(JobAttempt job, long line) {
        gpusInDoubt &= job.resources().gpus() == 0;
        memoryInDoubt &= job.resources().memoryMb() == 0;
        String node = rates.looksAtNodeNames()
                ? Hostlist.expand(job.nodeList()).stream().findFirst().orElse("")
                : "";
        rates.find(
                        job.start() == JobAttempt.UNKNOWN ? LocalDate.MAX : DateRange.dayOf(job.start()),
                        job.partition(),
                        node)
                .filter(type -> !type.wholeNode())
                .ifPresent(type -> {
                    if (gpusInDoubt && type.gpus() > 0) {
                        warnings.add(DumpWarnings.Kind.NO_GPUS, line);
                    }
                    if (memoryInDoubt && type.memoryMb() > 0) {
                        warnings.add(DumpWarnings.Kind.NO_MEMORY, line);
                    }
                });
    }

    private boolean chargesForGpus() {
        return rates.types().stream().anyMatch(type -> type.gpus() > 0);
    }
}
