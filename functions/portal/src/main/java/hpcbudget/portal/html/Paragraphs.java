package hpcbudget.portal.html;

import java.util.List;

/** Running text. */
public record Paragraphs(List<String> texts) implements Block {
    public Paragraphs(String... texts) {
        this(List.of(texts));
    }
}
