package hpcbudget.portal.html;

import java.util.List;

/** A card with a heading. */
public record Section(String heading, List<Block> blocks) implements Block {
    public Section(String heading, Block... blocks) {
        this(heading, List.of(blocks));
    }
}
