package hpcbudget.portal.html;

import hpcbudget.core.common.LabelledValue;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list, as a {@link Listing} lays it out.
 *
 * @param kept the other values of the page's address, which a search keeps
 */
public record Table(
        String id,
        String name,
        boolean searchable,
        String search,
        List<LabelledValue> kept,
        List<Heading> headings,
        List<Row> rows,
        String count,
        List<Link> pages)
        implements Block {
    private static final int LONGEST_ON_ONE_LINE = 24;

    /** The head of a column.
     *
     * @param order as ARIA says it */
    public record Heading(String text, String href, String order, boolean numeric) {}

    public record Row(List<Cell> cells) {}

    public record Cell(
            String heading,
            String text,
            @Nullable String href,
            @Nullable String tone,
            boolean numeric) {
        /** Whether it is short enough to keep to one line. */
        public String style() {
            return numeric ? "number" : text.length() <= LONGEST_ON_ONE_LINE ? "short" : "long";
        }
    }

    public boolean any() {
        return !rows.isEmpty();
    }
}
