package hpcbudget.formats.table;

import hpcbudget.core.common.Money;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a row of totals from a row of data, by what it is called and by whether it is the sum of the rows above it. */
final class Totals {
    private static final Pattern TOTAL = Pattern.compile("(grand|sub)?-?totals?");
    private static final Pattern SUM = Pattern.compile(
            "sums?|(gesamt|zwischen|end)?summe|(ins)?gesamt(ergebnis)?|somme|sous-total|totaux|totale|totaal|totalt|totales|summa|suma|soma|yhteensä|razem|celkem|ialt|σ|合計|合计|总计");
    private static final Pattern EVERYTHING =
            Pattern.compile("all|alle|overall|combined|altogether|together|everyone|everything|aggregate");
    private static final Pattern AVERAGE =
            Pattern.compile("(?iu)(average|avg\\.?|mean|durchschnitt|mittelwert|moyenne)( .*|:)?");
    private static final Set<String> FILLERS = Set.of(
            "grand",
            "sub",
            "general",
            "général",
            "of",
            "the",
            "per",
            "for",
            "week",
            "weekly",
            "year",
            "annual",
            "usd",
            "budget",
            "budgets",
            "cost",
            "costs",
            "spend",
            "amount",
            "groups",
            "projects",
            "labs",
            "departments",
            "allocated");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[\\s\\h:;,=*$()\\[\\]]+");
    private static final long HALF_CENT = 5_000;
    private static final long DOLLAR = 1_000_000;

    /** What a cell's words suggest, the weakest first. */
    private enum Label {
        NONE,
        /** It has a word such as "all". */
        EVERYTHING,
        /** It has a word such as "total" or "sum", which a group's name could have too. */
        MENTION,
        /** It says "Total", "Sum of budgets" or "All groups", and nothing else. */
        TOTAL
    }

    /** What some rows add up to, in each column of amounts. */
    private final class Sum {
        private final Money[] columns =
                Collections.nCopies(amounts.size(), Money.ZERO).toArray(Money[]::new);
        private long rows;

        /** Allows for rows that are shown to the cent, and for a total that is shown to the dollar. */
        boolean isGivenBy(TableRow row) {
            return isGivenBy(row, 1);
        }

        private boolean isGivenBy(TableRow row, long dividedBy) {
            for (int index = 0; index < columns.length; index++) {
                long given = row.amount(amounts.get(index)).map(Money::micros).orElse(0L);
                long allowed = Math.max(Math.min(rows, 200) * HALF_CENT, given % DOLLAR == 0 ? DOLLAR / 2 : 0);
                if (given != 0 && rows > 0 && Math.abs(given - columns[index].micros() / dividedBy) <= allowed) {
                    return true;
                }
            }
            return false;
        }
    }

    private final List<Column<?>> names;
    private final List<Column<?>> amounts;
    private final Map<String, Label> labels = new HashMap<>();
    private final List<TableRow> unexplained = new ArrayList<>();
    private final Sum table;
    private Sum part;
    private Sum section;
    private boolean totalSeen;
    private boolean lastAddedUp;

    Totals(Header header) {
        this.names = header.columns().stream()
                .filter(column ->
                        column.need() != Column.Need.NONE && !column.type().isNumeric())
                .toList();
        this.amounts = header.columns().stream()
                .filter(column -> column.type() == Column.Type.AMOUNT)
                .toList();
        this.table = new Sum();
        this.part = new Sum();
        this.section = new Sum();
    }

    /** @param complete whether it has all that a row of data must have */
    boolean isTotal(TableRow row, boolean complete) {
        if (!complete) {
            Label label = row.cells().stream()
                    .map(this::label)
                    .max(Comparator.naturalOrder())
                    .orElse(Label.NONE);
            boolean unnamed = names.stream()
                    .anyMatch(column -> column.need() == Column.Need.EVERY_CELL
                            && !row.has(column)
                            && row.text(column).chars().noneMatch(Character::isDigit));
            boolean named =
                    label(row).compareTo(Label.MENTION) >= 0 || (unnamed && label.compareTo(Label.MENTION) >= 0);
            return named || (unnamed && addsUp(row, label == Label.NONE ? 2 : 1));
        }
        return switch (label(row)) {
            case TOTAL -> !row.hasDetail() || addsUp(row, 1);
            case MENTION, EVERYTHING -> !row.hasDetail() && addsUp(row, totalSeen ? 1 : 2);
            case NONE -> row.row().summed() && !row.hasDetail() && addsUp(row, 2);
        };
    }

    static boolean isMentionedIn(String cell) {
        return labelOf(cell).compareTo(Label.MENTION) >= 0;
    }

    /** Whether it is called an average, and is that of the rows above. */
    boolean isAverage(TableRow row) {
        return table.rows > 1
                && isNameAndAmounts(row)
                && AVERAGE.matcher(row.text(names.get(0))).matches()
                && table.isGivenBy(row, table.rows);
    }

    /** Whether a first row such as "All" is the sum of the rows below it. Only such a row costs one more reading. */
    boolean isTotalOfRest(TableRow first, Consumer<Consumer<TableRow>> rest) {
        if (totalSeen || label(first) == Label.NONE || !isNameAndAmounts(first)) {
            return false;
        }
        Sum below = new Sum();
        rest.accept(row -> {
            if (row.isComplete()
                    && row.hasFigure()
                    && label(row) == Label.NONE
                    && !AVERAGE.matcher(row.text(names.get(0))).matches()) {
                add(row, List.of(below));
            }
        });
        return below.rows > 1 && below.isGivenBy(first);
    }

    /** Whether nothing but its name tells the row from a line of a summary, such as "Remaining". */
    boolean isNameAndAmounts(TableRow row) {
        return names.size() == 1 && !row.hasDetail();
    }

    /** Whether a row that has nothing but a name and amounts should be doubted, if it turns out to be the last. */
    boolean mayBeTotal(TableRow row) {
        if (names.size() != 1 || table.rows == 0) {
            return false;
        }
        lastAddedUp = table.rows > 1 && table.isGivenBy(row);
        return (lastAddedUp || label(row) != Label.NONE) && !row.hasDetail();
    }

    /** For the last row, if it {@link #mayBeTotal}: one word could be a group whose budget happens to equal the sum, but a phrase could not. */
    boolean isUnnamedTotal(TableRow last) {
        return lastAddedUp && BETWEEN_WORDS.matcher(last.text(names.get(0))).find();
    }

    void add(TableRow row) {
        add(row, List.of(table, part, section));
    }

    private void add(TableRow row, List<Sum> sums) {
        for (int index = 0; index < amounts.size(); index++) {
            Money amount = row.amount(amounts.get(index)).orElse(Money.ZERO);
            for (Sum sum : sums) {
                sum.columns[index] = plus(row, sum.columns[index], amount);
            }
        }
        sums.forEach(sum -> sum.rows++);
    }

    /** Notes a row of totals. One that is not the sum of the rows above may still be that of the rows below. */
    void pass(TableRow row) {
        if (!addsUp(row, 1)
                && unexplained.size() < 10
                && amounts.stream()
                        .anyMatch(column -> row.amount(column)
                                .filter(amount -> !amount.isZero())
                                .isPresent())) {
            unexplained.add(row);
        }
        totalSeen = true;
        section = new Sum();
    }

    void startPart() {
        unexplained.removeIf(part::isGivenBy);
        part = new Sum();
        section = new Sum();
    }

    /** A site's one group may be called total. */
    Optional<TableRow> onlyRow() {
        return unexplained.stream()
                .filter(row -> unexplained.size() == 1 && names.size() == 1 && row.isComplete())
                .findFirst();
    }

    /** The lines of totals that nothing adds up to. */
    List<Long> mismatches() {
        return unexplained.stream()
                .filter(row -> !table.isGivenBy(row) && !part.isGivenBy(row))
                .map(TableRow::line)
                .toList();
    }

    private boolean addsUp(TableRow row, int leastRows) {
        return Stream.of(table, part, section).anyMatch(sum -> sum.rows >= leastRows && sum.isGivenBy(row));
    }

    private static Money plus(TableRow row, Money sum, Money amount) {
        if (Math.abs(sum.micros()) > Long.MAX_VALUE / 2) {
            throw row.error("the amounts so far add up to trillions of dollars; check their digits");
        }
        return sum.plus(amount);
    }

    private Label label(TableRow row) {
        Label strongest = Label.NONE;
        for (Column<?> column : names) {
            Label label = label(row.text(column));
            strongest = label.compareTo(strongest) > 0 ? label : strongest;
        }
        return strongest;
    }

    private Label label(String cell) {
        return Notation.remembered(labels, cell, Totals::labelOf);
    }

    private static Label labelOf(String cell) {
        String text = cell.toLowerCase(Locale.ROOT);
        List<String> words = BETWEEN_WORDS
                .splitAsStream(text)
                .filter(word -> !word.isEmpty())
                .toList();
        Predicate<String> total = TOTAL.asMatchPredicate();
        Predicate<String> sum = total.or(SUM.asMatchPredicate());
        Predicate<String> any = sum.or(EVERYTHING.asMatchPredicate());
        if (words.stream().noneMatch(any)) {
            return Label.NONE;
        }
        boolean couldBeName = words.equals(List.of(text)) && !total.test(text);
        if (!couldBeName && words.stream().allMatch(any.or(FILLERS::contains))) {
            return Label.TOTAL;
        }
        return words.stream().anyMatch(sum) ? Label.MENTION : Label.EVERYTHING;
    }
}
