package hpcbudget.formats.sheet;

import hpcbudget.core.common.BadInputException;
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
import hpcbudget.formats.table.Amounts;
import hpcbudget.formats.table.Row;
import hpcbudget.formats.table.Sheet;
import hpcbudget.formats.table.SheetDates;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** The {@code control.csv} of AWS's budget-control sample: on each line a date, then name, cost, budget and core limit for each group. */
public final class ControlFile {
    private static final int CELLS_PER_GROUP = 4;

    private ControlFile() {}

    /** The file does not give the price of a core, so the caller does. */
    public static List<WeeklyDecisions> read(InputFile file, Money corePrice) {
        Sheet sheet = Sheet.read(file, row -> false);
        Amounts amounts = new Amounts(sheet.kind(), List.of());
        SortedMap<LocalDate, WeeklyDecisions> weeks = new TreeMap<>();
        for (Row row : sheet.rows()) {
            try {
                if (!row.cell(0).equalsIgnoreCase("date")) {
                    weeks.merge(
                            monday(row, sheet),
                            week(row, monday(row, sheet), amounts, corePrice),
                            (earlier, later) -> earlier.with(later.decisions()));
                }
            } catch (IllegalArgumentException e) {
                throw new BadInputException(file.name(), row.line(), String.valueOf(e.getMessage()));
            }
        }
        return List.copyOf(weeks.values());
    }

    /** The sample's script runs as Sunday ends, so a Sunday's line is for the week that follows. */
    private static LocalDate monday(Row row, Sheet sheet) {
        return DateRange.mondayOf(SheetDates.parse(row.cell(0).replaceFirst("[T ]\\d\\d:.*", ""), sheet.kind())
                .plusDays(1));
    }

    private static WeeklyDecisions week(Row row, LocalDate monday, Amounts amounts, Money corePrice) {
        List<WeeklyDecisions.Decision> decisions = new ArrayList<>();
        for (int first = 1; first < row.filled().size(); first += CELLS_PER_GROUP) {
            if (!row.cell(first + 3).matches("\\d{1,9}")) {
                throw new IllegalArgumentException(Text.quote(row.cell(first))
                        + " is not followed by a cost, a budget and a whole number of cores; correct the line");
            }
            Money budget = Budget.weekly(amounts.cost(row.cell(first + 2))).amount();
            Cores limit = new Cores(Long.parseLong(row.cell(first + 3)));
            decisions.add(new WeeklyDecisions.Decision(
                    DateRange.startOf(monday),
                    Mode.ENFORCE,
                    new CoreLimit(
                            new GroupName(row.cell(first)),
                            DateRange.sevenDaysBefore(monday),
                            budget,
                            amounts.cost(row.cell(first + 1)),
                            corePrice,
                            new Cores(budget.micros() / corePrice.micros()),
                            limit,
                            limit,
                            limit)));
        }
        return new WeeklyDecisions(monday, decisions);
    }
}
