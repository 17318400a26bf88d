package hpcbudget.core.metering.rate;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Slurm's short form for lists of nodes, such as {@code a,n[01-03,7]}. */
public final class Hostlist {
    private static final int MAX_NODES = 200_000;
    private static final Pattern ITEM = Pattern.compile("(?:[^,\\[]++|\\[[^\\]]*+\\])++");
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

    private Hostlist() {}

    /** Nothing, if it cannot be read. */
    public static List<String> expand(String list) {
        if (list.indexOf('[') < 0 && list.indexOf(',') < 0) {
            return list.isEmpty() ? List.of() : List.of(list);
        }
        List<String> names = new ArrayList<>();
        Deque<String> open =
                ITEM.matcher(list).results().map(MatchResult::group).collect(toCollection(ArrayDeque::new));
        while (!open.isEmpty()) {
            String item = open.remove();
            int bracket = item.indexOf('[');
            if (bracket < 0) {
                names.add(item);
            } else if (!expandBracket(item, bracket, open, MAX_NODES - names.size())) {
                return List.of();
            }
        }
        return names;
    }

    private static boolean expandBracket(String item, int bracket, Deque<String> into, int room) {
        int close = item.indexOf(']', bracket);
        for (String part : item.substring(bracket + 1, close).split(",", -1)) {
            Matcher range = RANGE.matcher(part);
            if (!range.matches()) {
                return false;
            }
            int last = Integer.parseInt(requireNonNullElse(range.group(2), range.group(1)));
            for (int number = Integer.parseInt(range.group(1)); number <= last; number++) {
                if (into.size() >= room) {
                    return false;
                }
                String digits = Integer.toString(number);
                into.add(item.substring(0, bracket)
                        + "0".repeat(Math.max(0, range.group(1).length() - digits.length()))
                        + digits
                        + item.substring(close + 1));
            }
        }
        return true;
    }
}
