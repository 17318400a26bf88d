package hpcbudget.slurm.sacct;

import hpcbudget.core.common.Text;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.Resources;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** Makes a job of a row's cells. */
final class RowReader {
    private static final long MAX_CPU_SECONDS = 1L << 42;

    private static final int MAX_SHAPES = 10_000;

    /** Jobs come in few shapes, so each is parsed once. */
    private final Map<List<String>, Resources> shapes = new HashMap<>();

    private final Headings headings;
    private final ZoneId zone;
    private final Set<Column> alsoNeeded;
    private final Column rawId;
    private final List<Column> mustBeWhole;

    RowReader(Headings headings, ZoneId zone, Set<Column> alsoNeeded) {
        this.headings = headings;
        this.zone = zone;
        this.alsoNeeded = alsoNeeded;
        this.rawId = headings.has(Column.JOB_ID_RAW) ? Column.JOB_ID_RAW : Column.JOB_ID;
        Column cpus = headings.has(Column.CPUS) ? Column.CPUS : Column.TRES;
        this.mustBeWhole = Stream.concat(
                        Stream.of(rawId, Column.ACCOUNT, cpus, Column.ELAPSED, Column.SUBMIT, Column.START, Column.END),
                        alsoNeeded.stream())
                .toList();
    }

    /** Of each list, one column is enough. */
    List<List<Column>> needs() {
        return Stream.concat(
                        Stream.of(
                                List.of(Column.JOB_ID, Column.JOB_ID_RAW),
                                List.of(Column.ACCOUNT),
                                List.of(Column.TRES, Column.CPUS),
                                List.of(Column.ELAPSED, Column.ELAPSED_RAW)),
                        alsoNeeded.stream().sorted().map(List::of))
                .toList();
    }

    boolean makesSense(List<String> cells) {
        try {
            read(cells, (position, cell) -> false);
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    /** Nothing for a step. */
    Optional<JobAttempt> read(List<String> cells, BiPredicate<Integer, String> truncated) {
        String id = cell(cells, rawId);
        if (id.indexOf('.') > 0 && Cells.isJobId(id)) {
            return Optional.empty();
        }
        for (Column column : mustBeWhole) {
            if (truncated.test(headings.position(column), cell(cells, column))) {
                throw new IllegalArgumentException(column + " is cut short (" + Text.quote(cell(cells, column)) + ")");
            }
        }
        if (!Cells.isJobId(id)) {
            throw new IllegalArgumentException(Text.quote(id) + " is not a job's id");
        }
        String tres = truncated.test(headings.position(Column.TRES), cell(cells, Column.TRES))
                ? ""
                : cell(cells, Column.TRES);
        JobAttempt job = new JobAttempt(
                cell(cells, Column.CLUSTER),
                id,
                headings.has(Column.JOB_ID) ? cell(cells, Column.JOB_ID) : id,
                cell(cells, Column.ACCOUNT).toLowerCase(Locale.ROOT),
                cell(cells, Column.USER),
                cell(cells, Column.PARTITION),
                cell(cells, Column.QOS),
                state(cell(cells, Column.STATE)),
                Cells.time(cell(cells, Column.SUBMIT), zone),
                Cells.time(cell(cells, Column.START), zone),
                Cells.time(cell(cells, Column.END), zone),
                headings.has(Column.ELAPSED_RAW)
                        ? Cells.count(cell(cells, Column.ELAPSED_RAW))
                        : Cells.duration(cell(cells, Column.ELAPSED)),
                timeLimit(cells),
                resources(List.of(tres, cell(cells, Column.CPUS), cell(cells, Column.NODES))),
                cell(cells, Column.NODE_LIST));
        return Optional.of(checked(job));
    }

    private Resources resources(List<String> shape) {
        if (shapes.size() == MAX_SHAPES) {
            shapes.clear();
        }
        return shapes.computeIfAbsent(
                shape, cells -> Cells.resources(cells.get(0), Cells.count(cells.get(1)), Cells.count(cells.get(2))));
    }

    /** Slurm has several words for a job that has none of its own. */
    private long timeLimit(List<String> cells) {
        String text = cell(cells, headings.has(Column.TIME_LIMIT_RAW) ? Column.TIME_LIMIT_RAW : Column.TIME_LIMIT);
        if (text.isEmpty() || !Character.isDigit(text.charAt(0)) || text.endsWith("+")) {
            return JobAttempt.UNKNOWN;
        }
        return headings.has(Column.TIME_LIMIT_RAW) ? Cells.count(text) * 60 : Cells.duration(text);
    }

    private JobAttempt checked(JobAttempt job) {
        long first = job.submit() == JobAttempt.UNKNOWN ? job.start() : job.submit();
        if (job.elapsed() > JobAttempt.MAX_SECONDS
                || (job.start() != JobAttempt.UNKNOWN
                        && job.seconds() > 0
                        && job.ended() - first > JobAttempt.MAX_SECONDS)
                || job.resources().cpus() * job.elapsed() > MAX_CPU_SECONDS) {
            throw new IllegalArgumentException(
                    "job " + job.id()
                            + " is too long or too large to be believed (if it never ended, sacctmgr show runawayjobs mends it)");
        }
        return job;
    }

    /** {@code CANCELLED by 5001} and {@code CANCELLED+} are {@code CANCELLED}. */
    private static String state(String text) {
        int end = 0;
        while (end < text.length() && text.charAt(end) != ' ' && text.charAt(end) != '+') {
            end++;
        }
        return text.substring(0, end).toUpperCase(Locale.ROOT);
    }

    private String cell(List<String> cells, Column column) {
        int position = headings.position(column);
        return position < 0 ? "" : cells.get(position).strip();
    }
}
