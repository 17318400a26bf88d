package hpcbudget.formats.table;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds where a title or a note gives the unit of its table, as "Active awards (EUR)" and "Dollars in thousands" do. The
 * words for units are first replaced by their kinds, and it is then their place in the sentence that counts.
 */
final class UnitStatements {
    private static final int LONGEST = 1000;
    private static final Pattern YEAR = Pattern.compile("(?i)\\b(FY ?\\d{2,4}|20\\d\\d)([-/]\\d{2,4})?\\b(?![,.]\\d)");
    private static final Pattern ZEROS =
            Pattern.compile("(?i)(?<!\\d[,. ]?)(?:[x×] ?1,?000|1,?000s|['’]?000(?:['’]?s)?)(?!\\d)"
                    + "|(?<=(?:in |\\()\\$?)1,?000(?= ?(?:USD|dollars|\\)|$))");
    private static final Pattern FIGURE = Pattern.compile("\\d+(?:[,.]\\d+)*+(?: ?<(?:scale|letter)>)?");
    private static final Pattern WORD = Pattern.compile("(?<![\\p{L}\\d<])\\p{L}++(?!\\d)");

    /** Currencies that are also the names of people and things. */
    private static final Pattern NAME = Pattern.compile("Yuan|Yen|Sterling|Pound|Franc|K[Rr]|AMD|BOB|CUP|SOS|TOP");

    private static final String UNIT =
            "\\h*+((?:(?:<(?:currency|name|scale|letter|us)>|(?:of|\\p{L}+(?:ish|iss|ese|ian))\\h)\\h*+){1,6}+)";
    private static final String END = "(?=$|[,;.)\\]/]|per\\b)";
    private static final String MONEY =
            "\\b(?:amount|budget|cost|figure|value|price|spend|grant|award|fund|funding|allocation)s?";

    /** "(k)", "in Yen", "Currency: CHF". */
    private static final Pattern ANNOUNCED =
            Pattern.compile("(?i)(?:\\bin\\h|[(\\[]|\\b(?:currency|units?|scale)[:=, ]{1,3})" + UNIT + END);

    /** "Budgets 2025 - EUR", "in thousands unless noted". A name or a single letter means nothing here. */
    private static final List<Pattern> MENTIONED = List.of(
            Pattern.compile("(?i)(?:^|[,;]|\\h[-–—]|(?:<year>|" + MONEY + "):?)" + UNIT + END),
            Pattern.compile("(?i)(?:\\bin\\h|[(\\[]|\\bcurrency[:=, ]{1,3})" + UNIT
                    + "(?!<figure>|(?:lab|group|project|team|department|building|job|core|hour|unit)s?\\b)"));

    /** "$M", "k€", "thousands of dollars", wherever they stand. */
    private static final Pattern SCALED = Pattern.compile(
            "<(?:us|currency)>\\h?<(?:scale|letter)>|(?:<letter>|<scale>(?: of)?\\h?)<(?:us|currency)>");

    private UnitStatements() {}

    /** A sentence that speaks of dollars as well as of another currency is telling what was converted. */
    static boolean statesOtherUnit(String sentence) {
        String kinds = kinds(sentence.substring(0, Math.min(sentence.length(), LONGEST)));
        boolean dollars = kinds.contains("<us>");
        Predicate<String> plain = unit -> unit.contains("<scale>") || (!dollars && unit.contains("<currency>"));
        Predicate<String> faint = unit -> unit.contains("<letter>") || (!dollars && unit.contains("<name>"));
        return SCALED.matcher(kinds).find()
                || units(ANNOUNCED, kinds).anyMatch(plain.or(faint))
                || MENTIONED.stream().flatMap(place -> units(place, kinds)).anyMatch(plain);
    }

    private static Stream<String> units(Pattern place, String kinds) {
        return place.matcher(kinds).results().map(found -> found.group(1));
    }

    private static String kinds(String sentence) {
        String text = ZEROS.matcher(YEAR.matcher(sentence).replaceAll("<year>")).replaceAll("<scale>");
        text = Units.replaceCurrencies(text, currency -> NAME.matcher(currency).matches() ? "<name>" : "<currency>");
        text = WORD.matcher(text.replaceAll("(?<=\\$)B\\b", "bn")).replaceAll(word -> kind(word.group()));
        return FIGURE.matcher(Units.replaceDollars(text, "<us>")).replaceAll("<figure>");
    }

    /** B alone is a plan or a building. */
    private static String kind(String word) {
        return !Units.namesScale(word) || word.equalsIgnoreCase("b")
                ? word
                : word.length() == 1 ? "<letter>" : "<scale>";
    }
}
