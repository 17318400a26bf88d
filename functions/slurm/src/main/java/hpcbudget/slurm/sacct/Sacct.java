package hpcbudget.slurm.sacct;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.NodeType;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code sacct} output as a stream.
 *
 * @param file the name that errors should use
 * @param columns the names of the columns, for output that has no header; else empty
 * @param zone the zone of times that do not give their own
 * @param alsoNeeded columns that the caller cannot do without, beyond those that make a job
 */
public record Sacct(String file, List<String> columns, ZoneId zone, Set<Column> alsoNeeded) {
    /** What the rates need to know about a job. */
    public static Set<Column> neededFor(List<NodeType> rates) {
        Set<Column> needed = EnumSet.noneOf(Column.class);
        for (NodeType type : rates) {
            needed.add(Column.TRES);
            if (!type.partitions().isEmpty()) {
                needed.add(Column.PARTITION);
            }
            if (!type.nodes().isEmpty()) {
                needed.add(Column.NODE_LIST);
            }
            if (type.from() != null) {
                needed.add(Column.START);
            }
        }
        return needed;
    }

    /** Gives each row that is a job, with its line. Steps and repeated headers are passed over. */
    public void read(InputStream in, ObjLongConsumer<JobAttempt> jobs) {
        try {
            Lines lines = new Lines(file, in);
            String first = nextWithText(lines);
            if (first == null) {
                return;
            }
            Optional<Layout> headed = headed(first, lines);
            Layout layout = headed.orElseGet(() -> headless(first, lines));
            RowReader rows = new RowReader(layout.headings(), zone, alsoNeeded);
            layout.headings().require(file, rows.needs());
            boolean anyRow = false;
            boolean anyJob = false;
            for (String line = headed.isPresent() ? nextWithText(lines) : first;
                    line != null;
                    line = nextWithText(lines)) {
                long number = lines.number();
                if (!(headed.isPresent() && line.equals(first)) && !FixedWidth.isRuler(line)) {
                    Optional<JobAttempt> job =
                            layout.cells(line, lines).flatMap(cells -> job(rows, layout, cells, number));
                    job.ifPresent(found -> jobs.accept(found, number));
                    anyRow = true;
                    anyJob |= job.isPresent();
                }
            }
            if (anyRow && !anyJob) {
                throw new BadInputException(
                        file + ": every row is a job's step, with an id such as 7.0; this gives the jobs: "
                                + Headings.COMMAND);
            }
        } catch (IOException e) {
            throw Lines.unreadable(file, e);
        }
    }

    private Optional<JobAttempt> job(RowReader rows, Layout layout, List<String> cells, long line) {
        try {
            return rows.read(cells, layout::truncated);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    file, line, e.getMessage() + "; this gives a dump that can be read: " + Headings.COMMAND);
        }
    }

    private Optional<Layout> headed(String first, Lines lines) throws IOException {
        String second = lines.peek();
        if (second != null && FixedWidth.isRuler(second)) {
            return Optional.of(new FixedWidth(first, second));
        }
        return Delimited.delimiterOfHeader(first).flatMap(delimiter -> {
            List<String> names = Delimited.split(first, delimiter);
            boolean trailing = first.endsWith(delimiter);
            Headings headings = new Headings(trailing ? names.subList(0, names.size() - 1) : names);
            return headings.known() == 0 ? Optional.empty() : Optional.of(delimited(delimiter, headings, trailing));
        });
    }

    private Layout headless(String first, Lines lines) {
        if (columns.isEmpty()) {
            throw lines.error(
                    lines.number(),
                    "there is no header; name the columns, as in --columns JobID,Account,AllocTRES,Elapsed, or save the dump with: "
                            + Headings.COMMAND);
        }
        String delimiter = Delimited.delimiterOfRow(first);
        return delimited(
                delimiter,
                new Headings(columns),
                first.endsWith(delimiter) && Delimited.split(first, delimiter).size() > columns.size());
    }

    private Layout delimited(String delimiter, Headings headings, boolean trailing) {
        return new Delimited(delimiter, headings, trailing, new RowReader(headings, zone, alsoNeeded)::makesSense);
    }

    /** A line that starts with a prompt or a comment mark is what a person's terminal added. */
    private static @Nullable String nextWithText(Lines lines) throws IOException {
        String line = lines.next();
        while (line != null && (line.isBlank() || line.startsWith("$ ") || line.startsWith("# "))) {
            line = lines.next();
        }
        return line;
    }
}
