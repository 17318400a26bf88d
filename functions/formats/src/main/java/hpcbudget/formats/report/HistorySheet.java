package hpcbudget.formats.report;

import hpcbudget.formats.api.LedgerJson.Decision;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The weekly decisions as CSV. */
public final class HistorySheet {
    private static final List<String> HEADER = List.of(
            "week",
            "group",
            "cost",
            "budget",
            "defaultCoreLimit",
            "coreLimit",
            "corePrice",
            "costFrom",
            "costTo",
            "mode",
            "decidedAt");

    private HistorySheet() {}

    public static String csv(List<Decision> rows) {
        return Csv.of(HEADER, rows.stream().map(HistorySheet::cells));
    }

    /** A line for each week, with no header: the Monday, then name, cost, budget and limit for each group. */
    public static String wideCsv(List<Decision> rows) {
        Map<LocalDate, List<Object>> lines = new TreeMap<>();
        for (Decision row : rows) {
            lines.computeIfAbsent(row.week(), week -> new ArrayList<>(List.of(week)))
                    .addAll(List.of(
                            row.name(),
                            row.cost(),
                            row.budget(),
                            row.coreLimit().count()));
        }
        return Csv.of(lines.values().stream());
    }

    private static List<Object> cells(Decision row) {
        return List.of(
                row.week(),
                row.name(),
                row.cost(),
                row.budget(),
                row.defaultCoreLimit().count(),
                row.coreLimit().count(),
                row.corePrice().dollars().stripTrailingZeros(),
                row.costFrom(),
                row.costTo(),
                row.mode(),
                row.decidedAt());
    }
}
