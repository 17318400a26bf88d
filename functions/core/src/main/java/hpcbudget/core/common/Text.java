package hpcbudget.core.common;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Locale;
import java.util.regex.Pattern;

/** Puts other people's text into our sentences. */
public final class Text {
    private static final int LONGEST_QUOTE = 80;
    private static final int LONGEST_LIST = 10;
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]+");

    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w.,:/@=+-]+");

    private Text() {}

    /** In quotation marks, on one line, and cut to a readable length. */
    public static String quote(String text) {
        return '"' + oneLine(text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + '"';
    }

    /** Without line breaks, and without anything that a terminal would act on. */
    public static String oneLine(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }

    /** The first few items, and how many more there are. */
    public static String list(Collection<?> items) {
        String first = items.stream().limit(LONGEST_LIST).map(String::valueOf).collect(joining(", "));
        return items.size() > LONGEST_LIST ? first + " and " + (items.size() - LONGEST_LIST) + " more" : first;
    }

    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }

    /** As one word of a command that a person may paste into a shell. */
    public static String shellWord(String text) {
        return PLAIN_WORD.matcher(text).matches() ? text : "'" + oneLine(text).replace("'", "'\\''") + "'";
    }

    /** A constant as users write it: {@code CORE_LIMIT} is {@code core-limit}. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** A message for a terminal, as a page shows it: with a capital and a full stop, and options named as fields are. */
    public static String sentence(String message) {
        String plain = withoutOptions(message);
        return plain.isEmpty()
                ? plain
                : (plain.matches("(?s)[a-z]+[ :].*")
                                ? plain.substring(0, 1).toUpperCase(Locale.ROOT) + plain.substring(1)
                                : plain)
                        + (plain.endsWith(".") ? "" : ".");
    }

    /** A message for a terminal, with each option named as the field that stands for it. */
    public static String withoutOptions(String message) {
        return message.replaceAll("(?<![\\w-])--(?=[a-z])", "");
    }
}
