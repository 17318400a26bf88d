package hpcbudget.formats.page;

import static java.util.Comparator.comparing;

import hpcbudget.core.common.Dates;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.finance.SpendReport;
import hpcbudget.core.report.status.BudgetPosition;
import hpcbudget.formats.api.ReplayJson;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A report as one HTML page that needs no script and no network. */
public final class SpendReportPage {
    record Page(SpendReport report, Chart chart, List<Comparison> figures, List<RunView> runs, boolean several) {}

    record Comparison(String label, List<String> values) {}

    record RunView(String name, String colour, String summary, boolean open, List<Rows> tables) {}

    /** Rows that are shown, or if they have a caption, folded away under it. */
    record Rows(String caption, boolean folded, List<Row> rows) {}

    record Row(
            SpendReport.Line line,
            String budget,
            String spent,
            String used,
            String waits,
            String budgetPoints,
            String spendPoints,
            boolean concerning) {}

    private static final List<String> COLOURS = List.of("#1d5fa8", "#c2570c", "#1a7f4b", "#8044b5");
    private static final int ROWS_SHOWN = 15;
    private static final int SPARK_WIDTH = 240;
    private static final int SPARK_HEIGHT = 56;

    private SpendReportPage() {}

    public static String html(SpendReport report) {
        List<SpendReport.Run> runs = report.runs();
        List<Comparison> figures = IntStream.range(0, runs.get(0).figures().size())
                .mapToObj(index -> new Comparison(
                        runs.get(0).figures().get(index).label(),
                        runs.stream()
                                .map(run -> run.figures().get(index).value())
                                .toList()))
                .toList();
        List<RunView> views = IntStream.range(0, runs.size())
                .mapToObj(index -> view(runs.get(index), COLOURS.get(index), index == runs.size() - 1))
                .toList();
        return Templates.html(SpendReportPage.class, "report.html")
                .execute(new Page(report, Chart.of(report, COLOURS), figures, views, runs.size() > 1));
    }

    /** Groups that need attention come first, and among them those with the most money at stake. */
    private static RunView view(SpendReport.Run run, String colour, boolean open) {
        List<Row> rows = run.groups().stream()
                .sorted(comparing((SpendReport.Line line) -> line.concern().isEmpty())
                        .thenComparing(SpendReport.Line::budgeted, Comparator.reverseOrder()))
                .map(SpendReportPage::row)
                .toList();
        List<Rows> tables =
                new ArrayList<>(List.of(new Rows("", false, rows.subList(0, Math.min(ROWS_SHOWN, rows.size())))));
        if (rows.size() > ROWS_SHOWN) {
            tables.add(new Rows(
                    Text.count(rows.size() - ROWS_SHOWN, "more group"), true, rows.subList(ROWS_SHOWN, rows.size())));
        }
        return new RunView(
                run.name(),
                colour,
                "attention needed: " + rows.stream().filter(Row::concerning).count() + " of "
                        + Text.count(rows.size(), "group"),
                open,
                tables);
    }

    private static Row row(SpendReport.Line line) {
        long[] budget = Chart.running(Stream.of(line.budget()), line.budget().size());
        long[] spend = Chart.running(Stream.of(line.spend()), line.spend().size());
        long top = LongStream.concat(LongStream.of(budget), LongStream.of(spend))
                .max()
                .orElse(0);
        long whole = line.position()
                .map(BudgetPosition::budget)
                .orElse(line.budgeted().micros());
        long spent =
                line.position().map(BudgetPosition::spent).orElse(line.spent().micros());
        return new Row(
                line,
                line.position()
                        .map(own -> own.show(whole) + " until "
                                + Dates.brief(own.period().last()))
                        .orElse(line.budgeted().toString()),
                line.position().map(own -> own.show(spent)).orElse(line.spent().toString()),
                whole <= 0 ? "–" : ExactMath.scale(spent, 100, whole) + "%",
                line.waits()
                        .map(waits -> new ReplayJson.WaitHours(waits.p50Hours(), waits.p90Hours()).text())
                        .orElse("–"),
                Chart.points(budget, top, SPARK_WIDTH, SPARK_HEIGHT),
                Chart.points(spend, top, SPARK_WIDTH, SPARK_HEIGHT),
                !line.concern().isEmpty());
    }
}
