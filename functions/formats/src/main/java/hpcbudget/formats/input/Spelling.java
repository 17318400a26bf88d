package hpcbudget.formats.input;

import static java.util.Comparator.comparingInt;

import hpcbudget.core.common.Text;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a mistyped word was meant to be. */
public final class Spelling {
    private Spelling() {}

    public static Optional<String> nearest(String word, Collection<String> known, int maxEdits) {
        LevenshteinDistance distance = new LevenshteinDistance(maxEdits);
        ToIntFunction<String> edits =
                each -> distance.apply(word.toLowerCase(Locale.ROOT), each.toLowerCase(Locale.ROOT));
        return known.stream().filter(each -> edits.applyAsInt(each) >= 0).min(comparingInt(edits));
    }

    /** The end of an error message: the nearest known word, or else some of them. */
    public static String hint(String word, Collection<?> choices) {
        List<String> known = choices.stream().map(String::valueOf).distinct().toList();
        return nearest(word, known, Math.max(2, Math.min(word.length(), 40) / 2))
                .map(each -> "did you mean " + each + "?")
                .orElseGet(() -> known.isEmpty() ? "there are none" : "use one of " + Text.list(known));
    }

    public static <E extends Enum<E>> E choice(String text, Class<E> type) {
        List<E> constants = List.of(type.getEnumConstants());
        List<String> words = constants.stream().map(Text::word).toList();
        int index = words.indexOf(text.toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " is not known; use one of " + String.join(", ", words));
        }
        return constants.get(index);
    }
}
