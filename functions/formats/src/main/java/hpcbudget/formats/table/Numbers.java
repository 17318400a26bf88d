package hpcbudget.formats.table;

import hpcbudget.core.common.Text;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers and amounts as people and spreadsheets write them. */
final class Numbers {
    private static final Pattern SPACED_THOUSANDS = Pattern.compile("(?<=\\d)[\\h'’_](?=\\d{3}(?!\\d))");
    private static final Pattern EITHER_WAY = Pattern.compile("-?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern WITH_POINT = Pattern.compile(
            "-?(\\d+|[1-9]\\d{0,2}(,\\d{3})+|[1-9]\\d?(,\\d\\d)+,\\d{3}|(?=\\.\\d))(\\.\\d*)?([eE][-+]?\\d{1,2})?");
    private static final Pattern WITH_COMMA =
            Pattern.compile("-?(\\d+|[1-9]\\d{0,2}(\\.\\d{3})+|(?=,\\d))(,\\d*)?([eE][-+]?\\d{1,2})?");

    /** How accountants write zero, no cents, and a credit. */
    private static final Pattern DASH = Pattern.compile("-{1,2}");

    private static final Pattern NO_CENTS = Pattern.compile("(?<=\\d[.,])--?$");
    private static final Pattern CREDIT = Pattern.compile("\\( ?(.+?) ?\\)|(.+?) ?-|- (.+)");

    private static final Pattern FULL_WIDTH = Pattern.compile("[！-～]+");
    private static final int MAX_LENGTH = 48;

    enum Mark {
        POINT,
        COMMA
    }

    private Numbers() {}

    /** Whether it is a number, in whatever currency. */
    static boolean resembles(String cell) {
        if (isPlain(cell) || Units.isFormattedAsOther(cell)) {
            return true;
        }
        if (cell.length() > MAX_LENGTH) {
            return false;
        }
        String number = bare(Units.otherCurrency(cell)
                .map(currency -> cell.replace(currency, ""))
                .orElse(cell));
        return fits(WITH_POINT, number) || fits(WITH_COMMA, number);
    }

    static boolean isDash(String cell) {
        return cell.length() <= MAX_LENGTH && fits(DASH, signless(cell));
    }

    /** The decimal mark, if the cell can be read with only one of the two. */
    static Optional<Mark> markShownBy(String cell) {
        if (cell.length() > MAX_LENGTH) {
            return Optional.empty();
        }
        if (isPlain(cell)) {
            return cell.contains(".") && !isAmbiguous(cell) ? Optional.of(Mark.POINT) : Optional.empty();
        }
        String number = bare(cell);
        boolean point = fits(WITH_POINT, number);
        return point == fits(WITH_COMMA, number) ? Optional.empty() : Optional.of(point ? Mark.POINT : Mark.COMMA);
    }

    /**
     * The value of a cell that {@link #resembles} a number in dollars or in no unit.
     *
     * @param decimalMark is asked only about a number such as {@code 1,000}
     */
    static BigDecimal parse(String cell, Supplier<Optional<Mark>> decimalMark) {
        boolean plain = isPlain(cell);
        if (plain && !isAmbiguous(cell)) {
            return new BigDecimal(cell);
        }
        String number = plain ? cell : bare(cell);
        boolean point = isAmbiguous(number)
                ? decimalMark
                                .get()
                                .orElseThrow(() -> new IllegalArgumentException(
                                        Text.quote(cell) + " could be thousands or a fraction; write "
                                                + number.replaceAll("[.,]", "") + ", or give it two decimals"))
                        == Mark.POINT
                : fits(WITH_POINT, number);
        return new BigDecimal(
                point ? number.replace(",", "") : number.replace(".", "").replace(',', '.'));
    }

    /** Digits, with at most a minus and a point. Nearly every cell of a long file is, and is spared the patterns. */
    static boolean isPlain(String cell) {
        int digits = 0;
        int points = 0;
        for (int index = cell.startsWith("-") ? 1 : 0; index < cell.length(); index++) {
            char each = cell.charAt(index);
            if (each == '.') {
                points++;
            } else if (each >= '0' && each <= '9') {
                digits++;
            } else {
                return false;
            }
        }
        return digits > 0 && digits < MAX_LENGTH && points <= 1;
    }

    private static boolean isAmbiguous(String number) {
        return number.length() > 4
                && !Character.isDigit(number.charAt(number.length() - 4))
                && fits(EITHER_WAY, number);
    }

    private static String bare(String cell) {
        String text = signless(cell);
        if (fits(DASH, text)) {
            return "0";
        }
        text = NO_CENTS.matcher(SPACED_THOUSANDS.matcher(text).replaceAll("")).replaceFirst("00");
        Matcher credit = CREDIT.matcher(text);
        return credit.matches() ? credit.replaceFirst("-$1$2$3") : text.startsWith("+") ? text.substring(1) : text;
    }

    /** Without dollar signs, and without the apostrophe that makes a spreadsheet keep a cell as it was typed. */
    private static String signless(String cell) {
        String narrow = FULL_WIDTH
                .matcher(cell)
                .replaceAll(wide -> Matcher.quoteReplacement(Normalizer.normalize(wide.group(), Normalizer.Form.NFKC)));
        return Units.withoutDollars(narrow.startsWith("'") ? narrow.substring(1) : narrow)
                .replace('−', '-')
                .replace('–', '-')
                .replace('—', '-')
                .replaceAll("\\h+", " ")
                .strip();
    }

    private static boolean fits(Pattern pattern, String number) {
        return pattern.matcher(number).matches();
    }
}
