package hpcbudget.formats.report;

import hpcbudget.core.common.Cores;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * One decision, as the history shows it.
 *
 * @param budget the one by which the cost was judged
 */
public record HistoryRow(
        LocalDate week,
        GroupName name,
        Money cost,
        Money budget,
        Cores defaultCoreLimit,
        Cores coreLimit,
        Money corePrice,
        LocalDate costFrom,
        LocalDate costTo,
        String mode,
        Instant decidedAt) {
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

    /** The last decision of each week for each group. */
    public static List<HistoryRow> latest(Collection<WeeklyDecisions> weeks) {
        return rows(weeks, week -> week.latest().values());
    }

    /** Revisions too. */
    public static List<HistoryRow> all(Collection<WeeklyDecisions> weeks) {
        return rows(weeks, WeeklyDecisions::decisions);
    }

    public static String csv(List<HistoryRow> rows) {
        return Csv.of(HEADER, rows.stream().map(HistoryRow::cells));
    }

    /** A line for each week, with no header: the Monday, then name, cost, budget and limit for each group. */
    public static String wideCsv(List<HistoryRow> rows) {
        Map<LocalDate, List<Object>> lines = new TreeMap<>();
        for (HistoryRow row : rows) {
            lines.computeIfAbsent(row.week, week -> new ArrayList<>(List.of(week)))
                    .addAll(List.of(row.name, row.cost, row.budget, row.coreLimit.count()));
        }
        return Csv.of(lines.values().stream());
    }

    private static List<HistoryRow> rows(
            Collection<WeeklyDecisions> weeks,
            Function<WeeklyDecisions, Collection<WeeklyDecisions.Decision>> decisions) {
        return weeks.stream()
                .flatMap(week -> decisions.apply(week).stream().map(decision -> of(week, decision)))
                .toList();
    }

    private static HistoryRow of(WeeklyDecisions week, WeeklyDecisions.Decision decision) {
        CoreLimit limit = decision.limit();
        return new HistoryRow(
                week.monday(),
                limit.group(),
                limit.cost(),
                limit.judgedBy(),
                limit.defaultLimit(),
                limit.limit(),
                limit.corePrice(),
                limit.window().first(),
                limit.window().last(),
                Text.word(decision.mode()),
                decision.at().truncatedTo(ChronoUnit.SECONDS));
    }

    private List<Object> cells() {
        return List.of(
                week,
                name,
                cost,
                budget,
                defaultCoreLimit.count(),
                coreLimit.count(),
                corePrice.dollars().stripTrailingZeros(),
                costFrom,
                costTo,
                mode,
                decidedAt);
    }
}
