package hpcbudget.slurm.sacct;

import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What may make a dump's charges wrong, though it can be read. Each kind is told once, with its first line. */
final class DumpWarnings {
    enum Kind {
        NOT_A_JOB("this is not a job, and was left out", "If it is what remains of one, make the dump again."),
        NO_LAST_LINE_BREAK(
                "the last line has no line break",
                "sacct ends every line with one, so check that the file is not cut off."),
        OTHER_IDENTITY(
                "this header differs from the last in Cluster, JobIDRaw or Submit",
                "Those columns identify a job, so one that is under both headers may count twice. Dump both periods with the same columns."),
        NO_SECONDS(
                "the times have no seconds",
                "Its times identify a job, so one that is also read with seconds counts twice. In a spreadsheet, give the columns the format yyyy-mm-dd hh:mm:ss."),
        SHORT_ELAPSED(
                "an Elapsed such as 12:30 has no Start and End to show whether it is hours or minutes",
                "It is read as minutes and seconds, as Slurm writes them, unless an earlier job showed hours and minutes. In a spreadsheet, give the column the format [h]:mm:ss."),
        NO_CPUS(
                "a job ran but has no CPUs",
                "It is charged nothing for them. Add AllocCPUS and AllocTRES to the dump."),
        STARTS_BEFORE_SUBMIT(
                "a job starts before it was submitted",
                "It is charged from its submission, as the later part of a resized job is. If the clocks went back, give the dump's time zone. If it was resized, make the dump with -D."),
        REPEATED_ID(
                "a job's id is repeated, and no column says whether it was requeued",
                "Rows that may be the same attempt count once. Add Submit to the dump, so that each attempt counts."),
        OVERLAPPING_ROWS(
                "two rows of a job overlap in time",
                "They count as two attempts. Add Submit to the dump, so that the parts that --truncate makes can be joined."),
        PARTS_OF_GPUS(
                "a job has parts of GPUs (gres/shard or gres/mps)",
                "The record does not say how many parts make a GPU, so the job is charged only for its CPUs and memory. Give such jobs a partition or a QOS with a factor of its own."),
        NO_GPUS(
                "a job ran where GPUs have a rate, but no job has any gres/gpu",
                "If they used GPUs, they are charged too little. Slurm records GPUs only with AccountingStorageTRES=gres/gpu."),
        NO_MEMORY(
                "a job ran where memory has a rate, but no job has any",
                "They are charged nothing for memory. Slurm records it only where it hands memory out; elsewhere leave memoryGb out of the node types.");

        private final String cause;
        private final String consequence;

        Kind(String cause, String consequence) {
            this.cause = cause;
            this.consequence = consequence;
        }
    }

    private record Places(long first, long last, long count) {}

    private final Map<Kind, Places> found = new EnumMap<>(Kind.class);

    void add(Kind kind, long line) {
        found.merge(
                kind,
                new Places(line, line, 1),
                (before, next) ->
                        before.last() == line ? before : new Places(before.first(), line, before.count() + 1));
    }

    void withdraw(Kind kind) {
        found.remove(kind);
    }

    List<Problem> problems(String file) {
        List<Problem> problems = new ArrayList<>();
        found.forEach((kind, places) -> problems.add(Problem.warning(
                "dump/" + Text.word(kind),
                file + " line " + places.first()
                        + (places.count() > 1 ? " and " + Text.count(places.count() - 1, "other") : "") + ": "
                        + kind.cause,
                kind.consequence)));
        return problems;
    }
}
