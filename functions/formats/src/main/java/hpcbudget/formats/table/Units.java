package hpcbudget.formats.table;

import java.util.Currency;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Recognises what would make an amount something other than US dollars: another currency, or a scale such as thousands. */
final class Units {
    private static final Pattern DOLLARS =
            Pattern.compile("(?i)(?<![a-z])(US ?\\$|\\$ ?US(?![a-z])|USD|(U\\.?S\\.? )?dollars?|\\$)");

    /** Three capitals, which count if they are a currency's code. */
    private static final Pattern CODE = Pattern.compile("(?<![A-Z])[A-Z]{3}(?![A-Za-z])");

    private static final Pattern NAMED_CURRENCY =
            Pattern.compile("[\\p{Sc}&&[^$]]|(?<!\\p{L})(?:(?:A|AU|C|CA|Can|HK|MX|NT|NZ|R|S|SG)\\$|(?iu:"
                    + "[kmt]?(?:eur|gbp|chf|jpy|cny|rmb|cad|aud|nzd|sek|nok|dkk|inr|pln)|euros?|pounds?|sterling|francs?|yen|yuan|rupees?|kron(?:er|or)|kr|zł|kč"
                    + "|(?:canadian|australian|singapore|new zealand|hong kong) dollars?)(?!\\p{L}))");
    private static final Pattern SCALE = Pattern.compile(
            "(?i)(?<![\\p{L}\\d])(k|m|mm|mn|mio|b|bn|[kmt]usd|usd[km]|thousands?|millions?|billions?|cents)(?![\\p{L}\\d])"
                    + "|(?<!\\d)(x?1,?)?000s?(?!\\d)");
    private static final Pattern NOT_MONEY =
            Pattern.compile("(?i)%|(?<!\\p{L})(SUs?|units|credits|hours|core.?hours?)(?!\\p{L})");

    private static final String FORMATTED_AS = " (formatted as ";
    private static final Set<String> FILLERS = Set.of("in", "of", "us", "x", "s");

    private Units() {}

    static boolean isDollars(String text) {
        return DOLLARS.matcher(text).matches();
    }

    static String withoutDollars(String text) {
        return DOLLARS.matcher(text).replaceAll("");
    }

    static String replaceDollars(String text, String replacement) {
        return DOLLARS.matcher(text).replaceAll(replacement);
    }

    static String replaceCurrencies(String text, UnaryOperator<String> replacement) {
        return CODE.matcher(NAMED_CURRENCY.matcher(text).replaceAll(named -> replacement.apply(named.group())))
                .replaceAll(code -> isOtherCode(code.group()) ? replacement.apply(code.group()) : code.group());
    }

    /** A workbook's number, with the currency or the scale that only its format shows. */
    static String formattedAs(String unit) {
        return FORMATTED_AS + unit + ")";
    }

    static boolean isFormattedAsOther(String cell) {
        return cell.endsWith(")") && cell.contains(FORMATTED_AS);
    }

    static Optional<String> otherCurrency(String text) {
        Matcher named = NAMED_CURRENCY.matcher(text);
        return named.find()
                ? Optional.of(named.group())
                : CODE.matcher(text)
                        .results()
                        .map(MatchResult::group)
                        .filter(Units::isOtherCode)
                        .findFirst();
    }

    static boolean namesScale(String text) {
        return SCALE.matcher(text).find();
    }

    /** Whether a heading says that what is below it is not plain US dollars. */
    static boolean namesOtherUnit(String heading) {
        String spaced = heading + " " + String.join(" ", Headings.words(heading));
        return otherCurrency(spaced).isPresent()
                || namesScale(spaced)
                || NOT_MONEY.matcher(heading).find();
    }

    /** Whether one word of a heading is part of its unit. */
    static boolean isUnitWord(String word) {
        return FILLERS.contains(word.toLowerCase(Locale.ROOT))
                || isDollars(word)
                || namesScale(word)
                || otherCurrency(word).isPresent();
    }

    /** ALL is Albania's currency, and far more often a word. */
    private static boolean isOtherCode(String code) {
        return !code.equals("USD")
                && !code.equals("ALL")
                && Currency.getAvailableCurrencies().stream()
                        .anyMatch(each -> each.getCurrencyCode().equals(code));
    }
}
