package hpcbudget.portal.html;

import static java.util.Comparator.comparing;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.portal.http.Urls;
import hpcbudget.portal.route.Call;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lays a list out as a table that pages, sorts and searches through the page's address. */
public final class Listing<T> {
    private static final int USUAL_PAGE_SIZE = 25;
    private static final int BRIEF_PAGE_SIZE = 8;
    private static final int FEWEST_TO_SEARCH = 9;

    private record Column<T>(
            String heading,
            Function<T, String> text,
            Comparator<T> order,
            boolean numeric,
            Function<T, Optional<String>> link,
            Function<T, Optional<Tone>> tone) {}

    private final String id;
    private final String name;
    private final List<T> items;
    private final List<Column<T>> columns = new ArrayList<>();
    private int pageSize = USUAL_PAGE_SIZE;

    /** A list with no columns yet.
     *
     * @param name what the items are, in the plural
     * @param items in the order that they have until the reader asks for another
     */
    public Listing(String name, List<T> items) {
        this.id = name.replace(' ', '-');
        this.name = name;
        this.items = items;
    }

    /** With short pages, for one of several lists that share a page. */
    public Listing<T> brief() {
        pageSize = BRIEF_PAGE_SIZE;
        return this;
    }

    public Listing<T> text(String heading, Function<T, Object> value) {
        return add(heading, value, item -> Optional.empty(), item -> Optional.empty());
    }

    public Listing<T> link(String heading, Function<T, Object> value, Function<T, String> href) {
        return add(heading, value, href.andThen(Optional::of), item -> Optional.empty());
    }

    public Listing<T> state(String heading, Function<T, Object> value, Function<T, Tone> tone) {
        return add(heading, value, item -> Optional.empty(), tone.andThen(Optional::of));
    }

    public <V extends Comparable<V>> Listing<T> figure(String heading, Function<T, V> value) {
        return figure(heading, value.andThen(V::toString), value);
    }

    public <V extends Comparable<V>> Listing<T> figure(String heading, Function<T, String> text, Function<T, V> order) {
        columns.add(new Column<>(
                heading, text, comparing(order), true, item -> Optional.empty(), item -> Optional.empty()));
        return this;
    }

    /** The page of it that the address asks for, without the columns that are empty.
     *
     * @param whenEmpty what to say in place of a table with no rows */
    public Block show(Call call, String whenEmpty) {
        if (items.isEmpty()) {
            return new Paragraphs(whenEmpty);
        }
        columns.removeIf(column -> items.stream().map(column.text()).allMatch(String::isEmpty));
        String search = call.text(id + ".search");
        String sort = call.text(id + ".sort");
        List<T> found = items.stream()
                .filter(item -> matches(item, search))
                .sorted(order(sort))
                .toList();
        int last = Math.max(1, (found.size() + pageSize - 1) / pageSize);
        int page = call.given(id + ".page")
                .filter(number -> number.matches("[1-9]\\d{0,6}"))
                .map(number -> Math.min(last, Integer.parseInt(number)))
                .orElse(1);
        int from = (page - 1) * pageSize;
        int to = Math.min(found.size(), from + pageSize);
        return new Table(
                id,
                name,
                items.size() >= FEWEST_TO_SEARCH || !search.isEmpty(),
                search,
                keptBySearch(call),
                columns.stream().map(column -> heading(call, column, sort)).toList(),
                found.subList(from, to).stream().map(this::row).toList(),
                found.isEmpty()
                        ? "No " + name + " match."
                        : last == 1 ? "" : String.format(Locale.ROOT, "%,d to %,d of %,d", from + 1, to, found.size()),
                neighbours(call, page, last));
    }

    private List<Link> neighbours(Call call, int page, int last) {
        return Stream.of(page - 1, page + 1)
                .filter(other -> other >= 1 && other <= last)
                .map(other -> new Link(
                        other < page ? "Previous" : "Next", href(call, Map.of(id + ".page", other.toString()))))
                .toList();
    }

    private List<LabelledValue> keptBySearch(Call call) {
        return call.request().values().entrySet().stream()
                .filter(value -> !List.of(id + ".search", id + ".page").contains(value.getKey()))
                .map(value -> new LabelledValue(value.getKey(), value.getValue()))
                .toList();
    }

    private Listing<T> add(
            String heading,
            Function<T, Object> value,
            Function<T, Optional<String>> link,
            Function<T, Optional<Tone>> tone) {
        Function<T, String> text = value.andThen(Object::toString);
        columns.add(new Column<>(heading, text, comparing(text, String.CASE_INSENSITIVE_ORDER), false, link, tone));
        return this;
    }

    private boolean matches(T item, String search) {
        return search.isEmpty()
                || columns.stream()
                        .anyMatch(column ->
                                GroupName.fold(column.text().apply(item)).contains(GroupName.fold(search)));
    }

    /** By a heading, or with a minus before it in reverse. */
    private Comparator<T> order(String sort) {
        return columns.stream()
                .filter(column -> sort.equals(column.heading()) || sort.equals("-" + column.heading()))
                .map(column -> sort.startsWith("-") ? column.order().reversed() : column.order())
                .findFirst()
                .orElse(comparing(unused -> 0));
    }

    private Table.Heading heading(Call call, Column<T> column, String sort) {
        boolean up = sort.equals(column.heading());
        boolean down = sort.equals("-" + column.heading());
        String next = (up || (column.numeric() && !down) ? "-" : "") + column.heading();
        return new Table.Heading(
                column.heading(),
                href(call, Map.of(id + ".sort", next, id + ".page", "")),
                up ? "ascending" : down ? "descending" : "none",
                column.numeric());
    }

    private Table.Row row(T item) {
        return new Table.Row(columns.stream()
                .map(column -> new Table.Cell(
                        column.heading(),
                        column.text().apply(item),
                        column.link().apply(item).orElse(null),
                        column.tone().apply(item).map(Tone::style).orElse(null),
                        column.numeric()))
                .toList());
    }

    private String href(Call call, Map<String, String> changed) {
        Map<String, String> values = new HashMap<>(call.request().values());
        values.putAll(changed);
        return Urls.with(Urls.path(call.request().path()), values) + "#" + id;
    }
}
