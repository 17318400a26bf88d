package hpcbudget.portal.html;

import java.util.List;
import java.util.stream.Stream;

/** A statement that stands out. */
public record Banner(Tone tone, String headline, List<String> details) implements Block {
    public Banner(Tone tone, String headline, String... details) {
        this(
                tone,
                headline,
                Stream.of(details).filter(detail -> !detail.isEmpty()).toList());
    }
}
