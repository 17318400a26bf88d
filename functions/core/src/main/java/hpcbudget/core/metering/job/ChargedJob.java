package hpcbudget.core.metering.job;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.ValidMeterRepository;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.core.metering.rate.UsageLine;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An attempt, and what it was charged when it was recorded. */
public record ChargedJob(JobAttempt attempt, List<UsageLine> lines) {
    /** Most have one line, which an immutable list holds in a third of the room. */
    public ChargedJob {
        lines = List.copyOf(lines);
    }

    /** The account that was charged, which is the job's own or one above it. */
    public String payer() {
        return lines.isEmpty() ? attempt.account() : lines.get(0).account();
    }

    public UsageAmounts total() {
        return UsageLine.total(lines);
    }

    public UsageAmounts within(DateRange days) {
        return UsageLine.total(
                lines.stream().filter(line -> days.contains(line.day())).toList());
    }

    /** The time for which the meter must look again. A job that has only run on, or ended, leaves its earlier days as they were. */
    Optional<ValidMeterRepository.Change> changeFrom(@Nullable ChargedJob before) {
        List<JobAttempt> ran = Stream.concat(Stream.ofNullable(before), Stream.of(this))
                .map(ChargedJob::attempt)
                .filter(job -> job.start() != JobAttempt.UNKNOWN)
                .toList();
        if (ran.isEmpty() || equals(before)) {
            return Optional.empty();
        }
        long firstEnd = ran.stream().mapToLong(JobAttempt::ended).min().orElseThrow();
        LocalDate day = DateRange.dayOf(firstEnd);
        boolean sameStart =
                before != null && ran.size() == 2 && before.upTo(day).equals(upTo(day));
        long lastEnd = ran.stream().mapToLong(JobAttempt::ended).max().orElseThrow();
        return Optional.of(
                sameStart
                        ? new ValidMeterRepository.Change(firstEnd, lastEnd)
                        : new ValidMeterRepository.Change(
                                ran.stream().mapToLong(JobAttempt::began).min().orElseThrow(),
                                lastEnd + ValidMeterRepository.FIRST_JOB_SEARCH.toSeconds()));
    }

    /** All that the meter takes from it for the days before one. */
    private List<Object> upTo(LocalDate day) {
        return List.of(
                attempt.cluster(),
                JobOwner.of(attempt),
                attempt.began(),
                attempt.resources(),
                attempt.nodeList(),
                lines.stream().filter(line -> line.day().isBefore(day)).toList());
    }
}
