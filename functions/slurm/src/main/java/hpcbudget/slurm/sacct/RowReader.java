package hpcbudget.slurm.sacct;

import hpcbudget.core.common.Text;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.Resources;
import hpcbudget.core.metering.rate.RunTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes a job of a row's cells. It refuses with an {@link IllegalArgumentException}. */
final class RowReader {
    /** A shorter one of these is as good a cell as the whole. */
    private static final Set<Column> OPEN_ENDED =
            EnumSet.of(Column.ACCOUNT, Column.CPUS, Column.NODES, Column.ELAPSED_RAW, Column.TRES, Column.ELAPSED);

    private final Headings headings;
    private final Lines lines;
    private final DumpWarnings warnings;
    private final JobIds ids;
    private final Times times;
    private final ShortDurations shortDurations;
    private final List<Column> mustBeWhole;
    private final boolean resourcesAreCharged;
    private final CellCache<String> clusters;
    private final CellCache<String> accounts;
    private final CellCache<String> users;
    private final CellCache<String> partitions;
    private final CellCache<String> qoses;
    private final CellCache<String> states;
    private final CellCache<String> nodeLists;
    private final CellCache<TresList> allocations;

    RowReader(Headings headings, Sacct sacct, Lines lines, DumpWarnings warnings) {
        this.headings = headings;
        this.lines = lines;
        this.warnings = warnings;
        this.ids = new JobIds(headings);
        this.times = new Times(
                sacct.zone(),
                new DateReader(lines::nearby),
                () -> warnings.add(DumpWarnings.Kind.NO_SECONDS, lines.number()));
        this.shortDurations = new ShortDurations(() -> warnings.add(DumpWarnings.Kind.SHORT_ELAPSED, lines.number()));
        this.mustBeWhole = Stream.concat(
                        Stream.of(
                                headings.either(Column.JOB_ID_RAW, Column.JOB_ID),
                                Column.ACCOUNT,
                                headings.either(Column.CPUS, Column.TRES),
                                Column.ELAPSED,
                                Column.SUBMIT,
                                Column.START,
                                Column.END),
                        sacct.alsoNeeded().stream())
                .toList();
        this.resourcesAreCharged = sacct.alsoNeeded().contains(Column.TRES);
        this.clusters = cache(Column.CLUSTER, text -> text);
        this.accounts = cache(Column.ACCOUNT, text -> text.toLowerCase(Locale.ROOT));
        this.users = cache(Column.USER, text -> text);
        this.partitions = cache(Column.PARTITION, text -> text);
        this.qoses = cache(Column.QOS, text -> text);
        this.states = cache(Column.STATE, Cells::state);
        this.nodeLists = cache(Column.NODE_LIST, text -> text);
        this.allocations = cache(Column.TRES, TresList::parse);
    }

    /** Nothing for a step.
     *
     * @param padded whether {@code sacct} cut long cells short, and marked them with a plus
     */
    Optional<JobAttempt> read(Row row, boolean padded) {
        String rawId = ids.rawId(row);
        if (rawId == null) {
            // Any number with a point looks like a step's id, so another cell must bear out that this is a row.
            if (!row.isEmpty(at(headings.either(Column.ELAPSED_RAW, Column.ELAPSED)))
                    && !padded
                    && !hasShortElapsed(row)) {
                elapsed(row);
            }
            return Optional.empty();
        }
        if (padded) {
            requireWhole(row);
        }
        long submit = times.read(row, at(Column.SUBMIT)).first();
        Times.Reading start = times.read(row, at(Column.START));
        Times.Reading end = times.read(row, at(Column.END));
        RunTime run = Times.settle(
                submit,
                start,
                end,
                hasShortElapsed(row)
                        ? shortDurations.elapsed(row, at(Column.ELAPSED), start.first(), end.first())
                        : elapsed(row));
        JobAttempt job = new JobAttempt(
                clusters.read(row),
                rawId,
                ids.id(row, rawId),
                accounts.read(row),
                users.read(row),
                partitions.read(row),
                qoses.read(row),
                states.read(row),
                submit,
                run.start(),
                run.end(),
                run.elapsed(),
                timeLimit(row),
                resources(row, padded, run.elapsed() > 0),
                nodeLists.read(row));
        ids.note(job);
        return Optional.of(job);
    }

    /** Whether the last cell would have been read just as well if the file had been cut off inside it. */
    boolean mayHaveLostItsEnd(Row row) {
        String last = row.text(row.size() - 1);
        return !last.matches(".*(node=1|:\\d\\d:\\d\\d)")
                && OPEN_ENDED.stream().anyMatch(column -> at(column) == row.size() - 1);
    }

    void requireAJob() {
        if (ids.sawOnlySteps()) {
            throw lines.error(
                    lines.number(),
                    "every row is a job's step, with an id such as 7.0 (pandas writes jobs' ids so, unless it reads them with dtype=str); this gives the jobs: "
                            + Headings.COMMAND);
        }
    }

    private void requireWhole(Row row) {
        for (Column column : mustBeWhole) {
            if (isCutShort(row, column)) {
                throw new IllegalArgumentException(column + " is cut short (" + Text.quote(row.text(at(column))) + ")");
            }
        }
    }

    private boolean hasShortElapsed(Row row) {
        return at(Column.ELAPSED_RAW) < 0 && ShortDurations.isShort(row, at(Column.ELAPSED));
    }

    private long elapsed(Row row) {
        int raw = at(Column.ELAPSED_RAW);
        if (raw >= 0 && row.number(raw) < 0 && Cells.isMissing(row.text(raw))) {
            throw new IllegalArgumentException(Column.ELAPSED_RAW + " is empty");
        }
        return raw >= 0 ? Cells.count(row, raw) : Durations.seconds(row, at(Column.ELAPSED));
    }

    /** Slurm has several words for a job that has none of its own. */
    private long timeLimit(Row row) {
        Column column = headings.either(Column.TIME_LIMIT_RAW, Column.TIME_LIMIT);
        if (row.isEmpty(at(column)) || !Character.isDigit(row.charAt(at(column), 0)) || isCutShort(row, column)) {
            return JobAttempt.UNKNOWN;
        }
        return column == Column.TIME_LIMIT_RAW
                ? Cells.count(row, at(column)) * 60
                : ShortDurations.isShort(row, at(column))
                        ? shortDurations.likeTheLast(row, at(column))
                        : Durations.seconds(row, at(column));
    }

    private Resources resources(Row row, boolean padded, boolean ran) {
        long cpus = Cells.count(row, at(Column.CPUS));
        long nodes = Cells.count(row, at(Column.NODES));
        TresList given = padded && isCutShort(row, Column.TRES) ? TresList.NONE : allocations.read(row);
        if (ran && given.cpus() == 0 && given.equals(TresList.NONE)) {
            given = requested(row, cpus, nodes);
        }
        if (ran && given.partsOfGpus()) {
            warnings.add(DumpWarnings.Kind.PARTS_OF_GPUS, lines.number());
        }
        return given.resources(cpus, nodes);
    }

    /** A request that cannot be read matters only if it would be charged for. */
    private TresList requested(Row row, long cpus, long nodes) {
        if (row.isEmpty(at(Column.REQUESTED_TRES))
                && row.isEmpty(at(Column.REQUESTED_MEMORY))
                && row.isEmpty(at(Column.GRES))) {
            return TresList.NONE;
        }
        try {
            return TresList.parse(row.text(at(Column.REQUESTED_TRES)))
                    .granted(cpus, nodes, row.text(at(Column.REQUESTED_MEMORY)), row.text(at(Column.GRES)));
        } catch (IllegalArgumentException e) {
            if (resourcesAreCharged) {
                throw e;
            }
            return TresList.NONE;
        }
    }

    private boolean isCutShort(Row row, Column column) {
        return !row.isEmpty(at(column)) && row.charAt(at(column), row.length(at(column)) - 1) == '+';
    }

    private <T> CellCache<T> cache(Column column, Function<String, T> parser) {
        return new CellCache<>(at(column), parser);
    }

    private int at(Column column) {
        return headings.position(column);
    }
}
