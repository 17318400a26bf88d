package hpcbudget.slurm.sacct;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.Problem;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.RateCard;
import java.io.Reader;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;

/** Reads {@code sacct} output as a stream.
 *
 * @param file the name that errors should use
 * @param columns the names of the columns, for output that has no header; else empty
 * @param zone the zone of times that do not give their own
 * @param rates what the jobs will be charged by
 * @param alsoNeeded columns that the caller cannot do without, beyond those that make a job and those that the rates look at
 */
public record Sacct(String file, List<String> columns, ZoneId zone, RateCard rates, Set<Column> alsoNeeded) {
    /** How a read went.
     *
     * @param blank whether there was not even a header, which is what a failed {@code sacct} leaves
     */
    public record Outcome(boolean blank, List<Problem> warnings) {}

    public Sacct {
        alsoNeeded = Stream.concat(alsoNeeded.stream(), neededFor(rates)).collect(toSet());
    }

    /** Gives each row that is a job, with its line. Steps and repeated headers are passed over. */
    public Outcome read(Reader text, ObjLongConsumer<JobAttempt> jobs) {
        return read(new Lines(file, text), jobs);
    }

    public Outcome read(Lines lines, ObjLongConsumer<JobAttempt> jobs) {
        DumpWarnings warnings = new DumpWarnings();
        JobChecks checks = new JobChecks(lines, warnings, rates);
        DumpReader reader = new DumpReader(this, lines, warnings, (job, line) -> {
            if (!onlyWaited(job)) {
                checks.check(job, line);
                jobs.accept(job, line);
            }
        });
        if (!reader.read()) {
            return new Outcome(
                    true,
                    List.of(
                            Problem.warning(
                                    "dump/blank",
                                    file + " has no jobs and no header",
                                    "That is what a failed sacct leaves, so it does not show that no jobs ran. Make the dump again, with its header.")));
        }
        checks.finish();
        return new Outcome(false, warnings.problems(file));
    }

    /** With {@code --truncate}, a job that started after the period has a row that ends before it starts. */
    private static boolean onlyWaited(JobAttempt job) {
        return job.elapsed() == 0 && job.end() != JobAttempt.UNKNOWN && job.end() < job.start();
    }

    private static Stream<Column> neededFor(RateCard rates) {
        Set<Column> needed = EnumSet.noneOf(Column.class);
        for (NodeType type : rates.types()) {
            needed.add(type.memoryMb() > 0 || type.gpus() > 0 ? Column.TRES : Column.NODES);
            if (!type.partitions().isEmpty()) {
                needed.add(Column.PARTITION);
            }
            if (!type.nodes().isEmpty()) {
                needed.add(Column.NODE_LIST);
            }
            if (type.rules().qosNames().size() > 1) {
                needed.add(Column.QOS);
            }
            if (type.from() != null) {
                needed.add(Column.START);
            }
        }
        return needed.stream();
    }
}
