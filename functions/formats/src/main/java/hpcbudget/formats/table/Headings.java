package hpcbudget.formats.table;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Reduces a heading to lower-case letters and digits, so that {@code Weekly budget ($)} and {@code weekly_budget} are one. */
final class Headings {
    private static final int LONGEST = 200;
    private static final Pattern WORD = Pattern.compile("\\p{Lu}+(?!\\p{Ll})|\\p{Lu}?[\\p{L}&&[^\\p{Lu}]]+|\\d+");
    private static final Pattern BRACKETS = Pattern.compile("\\(.*?\\)|\\[.*?]");
    private static final Pattern YEAR =
            Pattern.compile("(?i)(?<![a-z\\d])(FY ?\\d{2,4}|20\\d\\d)([-/]\\d{2,4})?(?!\\d)");

    private Headings() {}

    static List<String> words(String heading) {
        return heading.length() > LONGEST
                ? List.of()
                : WORD.matcher(heading).results().map(MatchResult::group).toList();
    }

    static String fold(String heading) {
        return String.join("", words(heading)).toLowerCase(Locale.ROOT);
    }

    /** The heading whole, then without what is in brackets. Over numbers, also without its unit and its year. */
    static List<String> readings(String heading, boolean overNumbers) {
        if (heading.length() > LONGEST) {
            return List.of();
        }
        String unbracketed = BRACKETS.matcher(heading).replaceAll(" ");
        List<String> readings = new ArrayList<>();
        for (String form : unbracketed.equals(heading) ? List.of(heading) : List.of(heading, unbracketed)) {
            readings.add(fold(form));
            if (overNumbers) {
                readings.add(withoutUnit(form));
            }
        }
        return readings;
    }

    /** One slip of the fingers, or two in a long name. A short word with another first letter is another word: Code, not mode. */
    static boolean isMisspelling(String heading, String name) {
        String typed = fold(BRACKETS.matcher(heading).replaceAll(" "));
        String meant = fold(name);
        boolean isLong = meant.length() > 7;
        return !typed.isEmpty()
                && (isLong || typed.charAt(0) == meant.charAt(0))
                && new DamerauLevenshteinDistance().apply(typed, meant) <= (isLong ? 2 : 1);
    }

    private static String withoutUnit(String heading) {
        return words(YEAR.matcher(heading).replaceAll(" ")).stream()
                .filter(word -> !Units.isUnitWord(word))
                .collect(joining())
                .toLowerCase(Locale.ROOT)
                .replaceFirst("usd$", "");
    }
}
