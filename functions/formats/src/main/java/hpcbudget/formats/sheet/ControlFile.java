package hpcbudget.formats.sheet;

import hpcbudget.core.common.Cores;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Budget;
import hpcbudget.core.group.Mode;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.table.Column;
import hpcbudget.formats.table.Row;
import hpcbudget.formats.table.Sheet;
import hpcbudget.formats.table.SizeLimit;
import hpcbudget.formats.table.TableLayout;
import hpcbudget.formats.table.TableRow;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The {@code control.csv} of AWS's budget-control sample: on each line a date, then name, cost, budget and core limit for each group. */
public final class ControlFile {
    private static final int CELLS_PER_GROUP = 4;
    private static final Column<LocalDate> DATE = Column.date("date").required();
    private static final Column<GroupName> GROUP =
            Column.text("group", GroupName::new).required();
    private static final Column<Money> COST = Column.amount("cost").required();
    private static final Column<Money> BUDGET = Column.amount("budget")
            .required()
            .map(amount -> Budget.weekly(amount).amount());
    private static final Column<Cores> LIMIT = Column.count("limit").required().map(Cores::new);
    private static final TableLayout LAYOUT = TableLayout.of(SizeLimit.LIST, DATE, GROUP, COST, BUDGET, LIMIT);

    private ControlFile() {}

    /** The file does not give the price of a core, so the caller does. */
    public static List<WeeklyDecisions> read(InputFile file, Money corePrice) {
        Sheet sheet = Sheet.read(file, LAYOUT.limit(), ControlFile::isWeek);
        Row header = new Row(0, LAYOUT.columns().stream().map(Column::name).toList());
        SortedMap<LocalDate, WeeklyDecisions> weeks = new TreeMap<>();
        LAYOUT.read(sheet.reshaped(() -> row -> byGroup(sheet, row)), header, Map.of())
                .forEach(row -> {
                    // The sample's script runs as Sunday ends, so a Sunday's line is for the week that follows.
                    LocalDate monday = DateRange.mondayOf(row.get(DATE).plusDays(1));
                    weeks.merge(
                            monday,
                            new WeeklyDecisions(monday, List.of(decision(row, monday, corePrice))),
                            (earlier, later) -> earlier.with(later.decisions()));
                });
        return List.copyOf(weeks.values());
    }

    private static boolean isWeek(Row row) {
        return row.filled().size() > CELLS_PER_GROUP
                && DATE.resembles(row.cell(row.start()), Sheet.Kind.WORKBOOK)
                && LIMIT.resembles(row.cell(row.start() + CELLS_PER_GROUP), Sheet.Kind.WORKBOOK);
    }

    /** A line with no date and no number is a title, a header or a note. */
    private static List<Row> byGroup(Sheet sheet, Row row) {
        int start = row.start();
        if (!DATE.resembles(row.cell(start), sheet.kind())
                && row.cells().stream().noneMatch(cell -> COST.resembles(cell, sheet.kind()))
                && sheet.top().stream().anyMatch(ControlFile::isWeek)) {
            return List.of();
        }
        if (row.filled().size() == 1 && !DATE.resembles(row.cell(start), sheet.kind())) {
            throw sheet.error(
                    row,
                    Text.quote(row.cell(start)) + " is not a date followed by groups; check that it is the right file");
        }
        List<Row> groups = new ArrayList<>();
        for (int first = start + 1; first < row.cells().size(); first += CELLS_PER_GROUP) {
            List<String> cells = IntStream.range(first, first + CELLS_PER_GROUP)
                    .mapToObj(row::cell)
                    .toList();
            if (cells.stream().allMatch(String::isEmpty)) {
                continue;
            }
            if (!LIMIT.resembles(cells.get(CELLS_PER_GROUP - 1), sheet.kind())) {
                throw sheet.error(
                        row,
                        Text.quote(row.cell(first))
                                + " is not followed by a cost, a budget and a whole number of cores; correct the line");
            }
            groups.add(new Row(
                    row.line(),
                    Stream.concat(Stream.of(row.cell(start)), cells.stream()).toList()));
        }
        return groups;
    }

    private static WeeklyDecisions.Decision decision(TableRow row, LocalDate monday, Money corePrice) {
        Money budget = row.get(BUDGET);
        Cores limit = row.get(LIMIT);
        return new WeeklyDecisions.Decision(
                DateRange.startOf(monday),
                Mode.ENFORCE,
                new CoreLimit(
                        row.get(GROUP),
                        DateRange.sevenDaysBefore(monday),
                        budget,
                        budget,
                        row.get(COST),
                        corePrice,
                        new Cores(budget.micros() / corePrice.micros()),
                        limit,
                        limit,
                        limit));
    }
}
