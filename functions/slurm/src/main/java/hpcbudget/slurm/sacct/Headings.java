package hpcbudget.slurm.sacct;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Where each column is in a row. */
@SuppressWarnings("EnumOrdinal") // A position is asked for a dozen times in each row.
final class Headings {
    static final String COMMAND =
            "sacct -aXDP --noconvert -S 2025-01-01 -E now -o JobID,JobIDRaw,Account,User,Partition,QOS,State,Submit,Start,End,Elapsed,AllocTRES,NodeList";

    /** A width as in {@code Account%30}, and whatever a person put in and around the name, as in {@code job_id}. */
    private static final Pattern NOT_THE_NAME = Pattern.compile("%.*|[\\s\\p{Z}\\p{Cf}_#\"'*:-]");

    private final List<CellShape> shapes = new ArrayList<>();
    private final Set<Column> known = EnumSet.noneOf(Column.class);
    private final int[] positions = new int[Column.values().length];

    Headings(List<String> headings) {
        Arrays.fill(positions, -1);
        for (String heading : headings) {
            String name = NOT_THE_NAME.matcher(heading).replaceAll("");
            Column.named(name).filter(known::add).ifPresent(column -> positions[column.ordinal()] = shapes.size());
            shapes.add(CellShape.under(name));
        }
    }

    int size() {
        return shapes.size();
    }

    /** -1 if it is absent. */
    int position(Column column) {
        return positions[column.ordinal()];
    }

    boolean has(Column column) {
        return position(column) >= 0;
    }

    /** The one that is there, and the first if both are. */
    Column either(Column first, Column second) {
        return has(first) ? first : second;
    }

    boolean isSameAs(Headings other) {
        return Arrays.equals(positions, other.positions) && shapes.equals(other.shapes);
    }

    Set<Column> known() {
        return known;
    }

    CellShape shape(int position) {
        return shapes.get(position);
    }

    boolean hasFreeText() {
        return shapes.contains(CellShape.FREE_TEXT);
    }

    /** Whether a line of a user's text can stand alone, before or after the rest of its record. */
    boolean hasFreeTextAtAnEnd() {
        return shape(0) == CellShape.FREE_TEXT || shape(size() - 1) == CellShape.FREE_TEXT;
    }

    /** How many of these cells are filled with the id, number or time that belongs in their place. */
    long signsOfRecord(List<String> cells) {
        return IntStream.range(0, Math.min(size(), cells.size()))
                .filter(position -> shape(position).isTelling()
                        && !Cells.isMissing(cells.get(position))
                        && shape(position).fits(cells.get(position)))
                .count();
    }

    /** How many do not belong in their place. */
    long misfits(List<String> cells) {
        return IntStream.range(0, Math.min(size(), cells.size()))
                .filter(position -> !shape(position).fits(cells.get(position)))
                .count();
    }

    /** What is lacking of the columns that make a job, and of these. */
    List<Column> missing(Set<Column> alsoNeeded) {
        return Stream.concat(
                        Stream.of(Column.JOB_ID, Column.ACCOUNT, either(Column.CPUS, Column.TRES), Column.ELAPSED),
                        alsoNeeded.stream()
                                .map(column -> column == Column.NODES ? either(column, Column.TRES) : column)
                                .sorted())
                .filter(column -> !has(column) && !hasSubstitute(column))
                .distinct()
                .toList();
    }

    private boolean hasSubstitute(Column column) {
        return switch (column) {
            case JOB_ID -> has(Column.JOB_ID_RAW);
            case ELAPSED -> has(Column.ELAPSED_RAW);
            case TRES ->
                has(Column.CPUS) && has(Column.NODES) && has(either(Column.REQUESTED_TRES, Column.REQUESTED_MEMORY));
            default -> false;
        };
    }
}
