package hpcbudget.formats.table;

import static java.util.stream.Collectors.toSet;

import hpcbudget.formats.input.Spelling;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The columns that a kind of table may have, however their headings are spelled. */
public final class Columns {
    private static final Pattern DECORATION = Pattern.compile("\\(.*?\\)|usd$|[^a-z0-9]");

    private final List<String> names;
    private final Map<String, String> byStorageKey = new HashMap<>();

    /** The synonyms map further headings, in lower case and without spaces, to names. */
    public Columns(List<String> names, Map<String, String> synonyms) {
        this.names = names;
        names.forEach(name -> byStorageKey.put(fold(name), name));
        byStorageKey.putAll(synonyms);
    }

    public Optional<String> named(String heading) {
        return Optional.ofNullable(byStorageKey.get(fold(heading)));
    }

    public Set<String> in(Row row) {
        return row.cells().stream().flatMap(cell -> named(cell).stream()).collect(toSet());
    }

    /** The column of which a heading is probably a misspelling. */
    Optional<String> nearly(String heading) {
        return Spelling.nearest(fold(heading), names, heading.length() > 5 ? 2 : 1);
    }

    private static String fold(String heading) {
        return heading.length() > 100
                ? heading
                : DECORATION.matcher(heading.toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
