package hpcbudget.slurm.sacct;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table's columns, and how its lines are cut into them. */
record TableShape(Headings headings, Layout layout) {
    private static final int LONGEST_DELIMITER = 12;
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{Alnum} \"]+");

    private static final Pattern NAMES_A_COLUMN = Pattern.compile("(?i)job|account|elapsed|cpus|tres");

    /** What follows a heading up to the next one. {@code --delimiter} can have letters in it too. */
    private static final Pattern AFTER_HEADING =
            Pattern.compile("(?:JobID(?:Raw)?+|Account)(\\S{1,12}?)(?=[A-Z][a-z]|QOS|NCPUS|NNodes)");

    /** The table that this line is the header of, if it names some of {@code sacct}'s columns. */
    static Optional<TableShape> ofHeader(String line) {
        if (!NAMES_A_COLUMN.matcher(line).find()) {
            return Optional.empty();
        }
        List<String> words = Spaced.split(line);
        Stream<TableShape> delimited = Stream.concat(
                        delimitersIn(line),
                        AFTER_HEADING.matcher(line).results().map(match -> match.group(1)))
                .map(delimiter -> {
                    List<String> names = Delimited.split(line, delimiter);
                    int width = filledWidth(names);
                    return new TableShape(
                            new Headings(names.subList(0, width)),
                            new Delimited(delimiter, width, names.size() - width));
                });
        return Stream.concat(delimited, Stream.of(new TableShape(new Headings(words), new Spaced(words.size()))))
                .filter(shape -> shape.headings.known().size() >= 2)
                .max(comparing(shape -> shape.headings.known().size()));
    }

    /** The table with these columns that this line is the first row of, with the delimiter under which it makes most sense. */
    static Optional<TableShape> ofRow(String line, List<String> columns) {
        Headings headings = new Headings(columns);
        int width = columns.size();
        Stream<Layout> delimited = delimitersIn(line).map(delimiter -> {
            List<String> cells = Delimited.split(line, delimiter);
            return new Delimited(
                    delimiter, width, Math.max(0, Math.min(cells.size() - width, cells.size() - filledWidth(cells))));
        });
        return Stream.concat(delimited, Stream.of(new Spaced(width)))
                .map(layout -> new TableShape(headings, layout))
                .filter(shape -> shape.cells(line).size() > 1 && (shape.holdsRecord(line) || shape.startsRecord(line)))
                .max(comparing((TableShape shape) -> shape.holdsRecord(line))
                        .thenComparing(shape -> headings.signsOfRecord(shape.cells(line)))
                        .thenComparing(shape -> shape.layout.delimiter().equals("|")));
    }

    /** A line of dashes under a header that has no delimiters gives the widths. */
    TableShape under(String ruler) {
        FixedWidth fixed = new FixedWidth(ruler);
        return layout instanceof Spaced && fixed.width() == headings.size() ? new TableShape(headings, fixed) : this;
    }

    List<String> cells(String text) {
        Row row = new Row();
        layout.cut(text, row);
        return row.texts();
    }

    /** The ways in which this text is one whole record. */
    Optional<CellPlacement> place(String text) {
        Row row = new Row();
        return layout.cut(text, row) || !layout.delimiter().isEmpty()
                ? CellPlacement.of(row, headings, layout.delimiter())
                : Optional.empty();
    }

    boolean holdsRecord(String text) {
        return place(text).isPresent();
    }

    /** Whether this line is more like a record than not, though it may be damaged or unfinished. */
    boolean startsRecord(String line) {
        List<String> cells = cells(line);
        long signs = headings.signsOfRecord(cells);
        boolean idComesFirst =
                headings.shape(0) == CellShape.JOB_ID && !cells.isEmpty() && CellShape.JOB_ID.fits(cells.get(0));
        return cells.size() > 1 && (idComesFirst || (signs > 0 && signs >= headings.misfits(cells)));
    }

    /** Empty cells put delimiters side by side, so any start of a run of punctuation can be the delimiter. The longest come first. */
    private static Stream<String> delimitersIn(String line) {
        return PUNCTUATION
                .matcher(line)
                .results()
                .map(MatchResult::group)
                .flatMap(run -> IntStream.rangeClosed(1, Math.min(run.length(), LONGEST_DELIMITER))
                        .mapToObj(length -> run.substring(0, length)))
                .distinct()
                .sorted(comparing(String::length).reversed());
    }

    private static int filledWidth(List<String> cells) {
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isEmpty()) {
            width--;
        }
        return width;
    }

    boolean isMostlyHeadings() {
        return IntStream.range(0, headings.size())
                                .filter(position -> headings.shape(position) != CellShape.OTHER)
                                .count()
                        * 3
                > headings.size() * 2L;
    }
}
