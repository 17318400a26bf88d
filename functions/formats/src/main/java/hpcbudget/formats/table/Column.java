package hpcbudget.formats.table;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * A column that a table may have: its headings, and how its cells are read. A parser refuses a cell with an {@link IllegalArgumentException}
 * that gives the cause and the remedy, and the table adds the place.
 */
public final class Column<T> {
    private static final Pattern NOTHING = Pattern.compile("(?!)");

    /** How R, pandas, databases and typists write that there is no value. */
    private static final Set<String> PLACEHOLDERS =
            Set.of("NA", "N/A", "n/a", "NaN", "nan", "NaT", "NULL", "null", "None", "<NA>");

    private static final Set<String> DASHES = Set.of("-", "--", "–", "—");

    enum Type {
        FREE_TEXT,
        TEXT,
        DATE,
        NUMBER,
        AMOUNT;

        boolean isNumeric() {
            return this == NUMBER || this == AMOUNT;
        }
    }

    enum Need {
        NONE,
        HEADING,
        EVERY_CELL
    }

    /** How surely a heading means the column, the surest first. */
    enum Match {
        NAME,
        SYNONYM,
        LOOSE,
        NONE
    }

    private final String name;
    private final String folded;
    private final Type type;
    private final BiFunction<Notation, String, T> reader;
    private final Need need;
    private final Pattern synonyms;
    private final Pattern loose;

    private Column(String name, Type type, BiFunction<Notation, String, T> reader) {
        this(name, type, reader, Need.NONE, NOTHING, NOTHING);
    }

    private Column(
            String name,
            Type type,
            BiFunction<Notation, String, T> reader,
            Need need,
            Pattern synonyms,
            Pattern loose) {
        this.name = name;
        this.folded = Headings.fold(name);
        this.type = type;
        this.reader = reader;
        this.need = need;
        this.synonyms = synonyms;
        this.loose = loose;
    }

    /** Any text, as it stands. */
    public static Column<String> text(String name) {
        return new Column<>(name, Type.FREE_TEXT, (notation, cell) -> cell);
    }

    public static <T> Column<T> text(String name, Function<String, T> parser) {
        return new Column<>(name, Type.TEXT, (notation, cell) -> parser.apply(cell));
    }

    /** What a finance office charges. It is text, though a spreadsheet or pandas may have taken it for a number. */
    public static Column<String> code(String name) {
        return new Column<>(name, Type.FREE_TEXT, (notation, cell) -> {
            if (cell.matches("\\d([.,]\\d+)?[Ee]\\+\\d+")) {
                throw new IllegalArgumentException(
                        Text.quote(cell)
                                + " is a code that a spreadsheet has rounded; give the column the format Text, and enter it again");
            }
            return cell.replaceFirst("^(\\d+)\\.0$", "$1");
        });
    }

    /** US dollars with any number of decimals, such as a cost or a price. */
    public static Column<Money> amount(String name) {
        return new Column<>(name, Type.AMOUNT, Notation::amount);
    }

    /** US dollars that a person chose, such as a budget or a grant, where {@code 1.000} may well be a thousand. */
    public static Column<Money> budget(String name) {
        return new Column<>(name, Type.AMOUNT, Notation::budget);
    }

    public static Column<BigDecimal> number(String name) {
        return new Column<>(name, Type.NUMBER, Notation::number);
    }

    /** A whole number from 0 to ten billion. */
    public static Column<Long> count(String name) {
        return new Column<>(name, Type.NUMBER, Notation::count);
    }

    /** The day as it is written, whatever time follows it. */
    public static Column<LocalDate> date(String name) {
        return new Column<>(name, Type.DATE, Notation::date);
    }

    /** A moment. With no zone it is in UTC, and with no time it is the start of the day. */
    public static Column<Instant> time(String name) {
        return new Column<>(name, Type.DATE, Notation::time);
    }

    /** The header must have it, and every row must fill it. */
    public Column<T> required() {
        return new Column<>(name, type, reader, Need.EVERY_CELL, synonyms, loose);
    }

    /** The header must have it, but a row may leave it empty. */
    public Column<T> requiredInHeader() {
        return new Column<>(name, type, reader, Need.HEADING, synonyms, loose);
    }

    /** Other headings that mean the same. Each is a regular expression over a heading's letters and digits, in lower case. */
    public Column<T> or(String... headings) {
        return new Column<>(name, type, reader, need, Pattern.compile(String.join("|", headings)), loose);
    }

    /** As {@link #or}, for headings that may mean something else. One is taken only if the header has no surer one. */
    public Column<T> orFailingThat(String... headings) {
        return new Column<>(name, type, reader, need, synonyms, Pattern.compile(String.join("|", headings)));
    }

    /** Checks or converts each value. */
    public <R> Column<R> map(Function<T, R> next) {
        return new Column<>(name, type, reader.andThen(next), need, synonyms, loose);
    }

    public String name() {
        return name;
    }

    public boolean isHeadedBy(String heading) {
        return match(heading) != Match.NONE;
    }

    /** Whether only {@link #orFailingThat} makes the heading this column's. */
    public boolean isLooselyHeadedBy(String heading) {
        return match(heading) == Match.LOOSE;
    }

    /** Whether the cell has the form of this column's values, though it may yet be ambiguous or out of range. */
    public boolean resembles(String cell, Sheet.Kind kind) {
        return switch (type) {
            case NUMBER, AMOUNT -> Numbers.resembles(cell);
            case DATE -> SheetDates.resembles(cell, kind);
            case FREE_TEXT, TEXT -> !cell.isEmpty() && accepts(new Notation(kind, "", List::of), cell);
        };
    }

    Type type() {
        return type;
    }

    Need need() {
        return need;
    }

    Match match(String heading) {
        if (heading.isEmpty() || Numbers.isPlain(heading)) {
            return Match.NONE;
        }
        List<String> readings = Headings.readings(heading, type.isNumeric());
        if (readings.contains(folded)) {
            return Match.NAME;
        }
        if (readings.stream().anyMatch(synonyms.asMatchPredicate())) {
            return Match.SYNONYM;
        }
        return readings.stream().anyMatch(loose.asMatchPredicate()) ? Match.LOOSE : Match.NONE;
    }

    /** In a column of amounts a dash is zero, and in free text everything is text. */
    boolean isBlank(String cell) {
        return cell.isEmpty()
                || (type != Type.FREE_TEXT
                        && need != Need.EVERY_CELL
                        && (PLACEHOLDERS.contains(cell) || (type != Type.AMOUNT && DASHES.contains(cell))));
    }

    static boolean isPlaceholder(String cell) {
        return PLACEHOLDERS.contains(cell) || DASHES.contains(cell);
    }

    T read(Notation notation, String cell) {
        return reader.apply(notation, cell);
    }

    boolean accepts(Notation notation, String cell) {
        try {
            read(notation, cell);
            return true;
        } catch (IllegalArgumentException e) {
            return false;
        }
    }
}
