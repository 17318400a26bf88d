package hpcbudget.slurm.sacct;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** Where each column is in a row. */
final class Headings {
    static final String COMMAND =
            "sacct -aXDP --noconvert -S 2025-01-01 -E now -o JobID,JobIDRaw,Account,User,Partition,State,Submit,Start,End,Elapsed,AllocTRES,NodeList";

    /** Users write these, and sacct prints their delimiters and line breaks as they are. */
    private static final Set<String> FREE_TEXT = Set.of(
            "jobname",
            "comment",
            "admincomment",
            "systemcomment",
            "submitline",
            "workdir",
            "constraints",
            "extra",
            "stdin",
            "stdout",
            "stderr",
            "wckey",
            "container");

    private final List<String> names;
    private final int[] positions = new int[Column.values().length];

    Headings(List<String> headings) {
        this.names = headings.stream()
                .map(heading -> heading.strip().replaceFirst("%.*", ""))
                .toList();
        Arrays.fill(positions, -1);
        for (int position = names.size() - 1; position >= 0; position--) {
            int found = position;
            Column.named(names.get(position)).ifPresent(column -> positions[index(column)] = found);
        }
    }

    int size() {
        return names.size();
    }

    /** -1 if it is absent. */
    int position(Column column) {
        return positions[index(column)];
    }

    boolean has(Column column) {
        return position(column) >= 0;
    }

    long known() {
        return Stream.of(Column.values()).filter(this::has).count();
    }

    boolean isFreeText(int position) {
        return position < size() && FREE_TEXT.contains(names.get(position).toLowerCase(Locale.ROOT));
    }

    /** Of each list, one column is enough. */
    void require(String file, List<List<Column>> needs) {
        List<Column> missing = needs.stream()
                .filter(choices -> choices.stream().noneMatch(this::has))
                .map(choices -> choices.get(0))
                .distinct()
                .toList();
        if (!missing.isEmpty()) {
            throw new BadInputException(
                    file,
                    1,
                    "it lacks the column" + (missing.size() > 1 ? "s " : " ") + Text.list(missing)
                            + "; this gives all that is needed: " + COMMAND);
        }
    }

    @SuppressWarnings("EnumOrdinal") // This runs for every cell, and the array never leaves the class.
    private static int index(Column column) {
        return column.ordinal();
    }
}
