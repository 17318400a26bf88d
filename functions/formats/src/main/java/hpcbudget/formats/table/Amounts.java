package hpcbudget.formats.table;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the dollar amounts of one file. Where {@code 1,000} could be read two ways, the file's other amounts decide, or it is refused. */
public final class Amounts {
    private static final Pattern DOLLAR_SIGNS = Pattern.compile("(?i)US\\$|USD|\\$");
    private static final Pattern OTHER_CURRENCY =
            Pattern.compile("(?i)[\\p{Sc}&&[^$]]|EUR|GBP|CHF|JPY|CNY|CAD|AUD|SEK|NOK|DKK");
    private static final Pattern OTHER_UNIT = Pattern.compile("(?i)[\\p{Sc}&&[^$]]|\\b(" + OTHER_CURRENCY.pattern()
            + "|euros?|pounds|k(USD)?|000s?|thousands?|millions?)\\b");
    private static final Pattern SPACED_THOUSANDS = Pattern.compile("(?<=\\d)[\\h'’](?=\\d{3}(?!\\d))");
    private static final Pattern EITHER_WAY = Pattern.compile("-?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern WITH_POINT =
            Pattern.compile("-?(\\d+|[1-9]\\d{0,2}(,\\d{3})+|(?=\\.\\d))(\\.\\d*)?([eE][-+]?\\d{1,2})?");
    private static final Pattern WITH_COMMA =
            Pattern.compile("-?(\\d+|[1-9]\\d{0,2}(\\.\\d{3})+|(?=,\\d))(,\\d*)?([eE][-+]?\\d{1,2})?");
    private static final BigDecimal LARGEST = BigDecimal.TEN.pow(10);
    private static final int MAX_LENGTH = 48;

    private final boolean pointsSeen;
    private final boolean commasSeen;
    private final boolean commaDelimited;

    public Amounts(Sheet.Kind kind, List<String> cells) {
        List<String> numbers =
                cells.stream().filter(Amounts::resembles).map(Amounts::bare).toList();
        this.pointsSeen = numbers.stream().anyMatch(number -> fits(WITH_POINT, number) && !fits(WITH_COMMA, number));
        this.commasSeen = numbers.stream().anyMatch(number -> fits(WITH_COMMA, number) && !fits(WITH_POINT, number));
        this.commaDelimited = kind == Sheet.Kind.COMMAS;
    }

    static boolean resembles(String cell) {
        if (cell.length() > MAX_LENGTH) {
            return false;
        }
        String number = bare(OTHER_CURRENCY.matcher(cell).replaceAll(""));
        return fits(WITH_POINT, number) || fits(WITH_COMMA, number);
    }

    /** Whether a heading says that the amounts below it are in another currency, or in multiples of a dollar. */
    static boolean namesOtherUnit(String heading) {
        return OTHER_UNIT.matcher(heading).find();
    }

    /** For a budget, to which nobody gives three decimals: {@code 1.000} needs another amount to vouch for it. */
    public Money budget(String cell) {
        return parse(cell, commaDelimited && cell.contains(","));
    }

    /** For a cost, which may have any number of decimals. */
    public Money cost(String cell) {
        return parse(cell, commaDelimited);
    }

    private Money parse(String cell, boolean pointByDefault) {
        if (!resembles(cell)) {
            throw new IllegalArgumentException(
                    Text.quote(cell) + " is not an amount; write dollars as in 1000 or 1000.50");
        }
        if (OTHER_CURRENCY.matcher(cell).find()) {
            throw new IllegalArgumentException(Text.quote(cell)
                    + " is not in US dollars, as the bill is; convert it, and write it with $ or no sign");
        }
        String number = bare(cell);
        boolean point =
                fits(EITHER_WAY, number) ? decimalPoint(cell, number, pointByDefault) : fits(WITH_POINT, number);
        BigDecimal dollars = new BigDecimal(
                point ? number.replace(",", "") : number.replace(".", "").replace(',', '.'));
        if (dollars.abs().compareTo(LARGEST) > 0) {
            throw new IllegalArgumentException(
                    Text.quote(cell) + " is more than ten billion dollars; check the digits");
        }
        return Money.of(dollars);
    }

    private boolean decimalPoint(String cell, String number, boolean pointByDefault) {
        if (pointsSeen != commasSeen) {
            return pointsSeen;
        }
        if (!commasSeen && (pointByDefault || (cell.startsWith("$") && number.contains(",")))) {
            return true;
        }
        throw new IllegalArgumentException(Text.quote(cell) + " could be thousands or a fraction; write "
                + number.replaceAll("[.,]", "") + ", or give it two decimals");
    }

    private static String bare(String cell) {
        String text = SPACED_THOUSANDS
                .matcher(DOLLAR_SIGNS.matcher(cell).replaceAll(""))
                .replaceAll("")
                .replace('−', '-')
                .replaceAll("\\h+", " ")
                .strip();
        return text.replaceFirst("^\\((.*)\\)$", "-$1").replaceFirst("^- ", "-").replaceFirst("^\\+", "");
    }

    private static boolean fits(Pattern pattern, String number) {
        return pattern.matcher(number).matches();
    }
}
