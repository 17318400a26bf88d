package hpcbudget.formats.sheet;

import static hpcbudget.formats.sheet.BudgetSheet.ACCOUNT;
import static hpcbudget.formats.sheet.BudgetSheet.ANNUAL;
import static hpcbudget.formats.sheet.BudgetSheet.GROUP;
import static hpcbudget.formats.sheet.BudgetSheet.LAYOUT;
import static hpcbudget.formats.sheet.BudgetSheet.WEEKLY;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Text;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.table.Column;
import hpcbudget.formats.table.Row;
import hpcbudget.formats.table.Sheet;
import hpcbudget.formats.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the table in a budget sheet, which alone among the tables may have no header, or any word at all over its groups. */
final class BudgetHeader {
    static final String NO_PERIOD =
            "no column says what period the budget is for; head one weeklyBudget or annualBudget";

    private static final Pattern NOT_A_GROUP = Pattern.compile(
            "(?i)#|n[or°]\\.?|id|row|pi|lead(er)?|head|manager|contact|principal investigator|notes?|comments?|Unnamed: \\d+");
    private static final Pattern OTHER_PERIOD = Pattern.compile(
            "(?i)(?!.*week).*\\b(annual|yearly|monthly|quarterly|daily|per (year|annum|month|quarter|day))\\b.*");

    private BudgetHeader() {}

    static Table table(InputFile file) {
        Sheet sheet = Sheet.read(file, LAYOUT.limit(), row -> LAYOUT.isHeader(row) || headsBudgets(row));
        List<Row> top = sheet.top();
        return top.stream()
                .filter(row -> LAYOUT.isHeader(row) && headsBudgets(row))
                .findFirst()
                .or(() -> top.stream().filter(BudgetHeader::headsBudgets).findFirst())
                .or(() -> top.stream().filter(LAYOUT::isHeader).findFirst())
                .map(header -> LAYOUT.read(sheet, header, groupPosition(header)))
                .orElseGet(() -> headerless(sheet));
    }

    /** "Weekly budget, 2025" is a title. */
    private static boolean headsBudgets(Row row) {
        return row.cells().size() > 1
                && (row.filled().size() > 1 || row.start() == 1)
                && row.cells().stream().anyMatch(BudgetHeader::isBudget)
                && (!isBudget(row.cell(0)) || row.cells().stream().anyMatch(GROUP::isHeadedBy));
    }

    private static boolean isBudget(String heading) {
        return WEEKLY.isHeadedBy(heading) || ANNUAL.isHeadedBy(heading);
    }

    /** Unless a heading plainly says group, the groups are in a first column that stands beside the budgets, or that nothing else explains. */
    private static Map<Column<?>, Integer> groupPosition(Row header) {
        List<String> headings = header.cells();
        if (headings.stream().anyMatch(heading -> GROUP.isHeadedBy(heading) && !GROUP.isLooselyHeadedBy(heading))) {
            return Map.of();
        }
        if (isBudget(header.cell(1))
                && !NOT_A_GROUP.matcher(header.cell(0)).matches()
                && (!header.cell(0).isEmpty() || header.filled().size() == 1)) {
            return Map.of(GROUP, 0);
        }
        if (headings.stream().anyMatch(GROUP::isHeadedBy)) {
            return Map.of();
        }
        List<Integer> before = IntStream.range(0, headings.size())
                .boxed()
                .takeWhile(position -> !isBudget(header.cell(position)))
                .toList();
        return before.stream()
                .filter(position -> ACCOUNT.isHeadedBy(header.cell(position)))
                .findFirst()
                .or(() -> before.stream()
                        .filter(position -> isOwnWord(header.cell(position)))
                        .findFirst())
                .or(() -> before.stream().filter(position -> before.size() == 1).findFirst())
                .<Map<Column<?>, Integer>>map(position -> Map.of(GROUP, position))
                .orElse(Map.of());
    }

    private static boolean isOwnWord(String heading) {
        return !heading.isEmpty()
                && !NOT_A_GROUP.matcher(heading).matches()
                && LAYOUT.columns().stream().noneMatch(column -> column.isHeadedBy(heading));
    }

    private static Table headerless(Sheet sheet) {
        List<Row> rows = sheet.top();
        int first = 0;
        while (first + 1 < rows.size() && isTitle(sheet.kind(), rows.get(first), rows.get(first + 1))) {
            String title = String.join(" ", rows.get(first).filled());
            if (OTHER_PERIOD.matcher(title).matches()) {
                throw sheet.error(
                        rows.get(first),
                        "budgets with no header are weekly, but the title is " + Text.quote(title)
                                + "; add the header group,weeklyBudget or group,annualBudget");
            }
            first++;
        }
        if (rows.isEmpty()) {
            return LAYOUT.read(sheet, new Row(0, List.of(GROUP.name(), WEEKLY.name())), Map.of());
        }
        Row start = rows.get(first);
        if (start.cells().stream().anyMatch(BudgetHeader::isBudget)) {
            // It is a header after all, and is refused for what it lacks.
            return LAYOUT.read(sheet, start, Map.of());
        }
        if (start.cells().stream()
                .skip(1)
                .anyMatch(cell -> GroupName.fold(cell).contains("budget") && !cell.startsWith("#"))) {
            throw sheet.error(start, NO_PERIOD);
        }
        // A table may stand anywhere in its worksheet.
        int margin = rows.stream().skip(first).mapToInt(Row::start).min().orElse(0);
        List<String> headings = new ArrayList<>(Collections.nCopies(margin, ""));
        headings.addAll(List.of(GROUP.name(), WEEKLY.name()));
        return LAYOUT.read(sheet, new Row(start.line() - 1, headings), Map.of());
    }

    /** A line that may be a group with its budget forgotten is not a title: passing over it would lift that group's limit. */
    private static boolean isTitle(Sheet.Kind kind, Row row, Row next) {
        boolean setApart = next.line() > row.line() + 1;
        List<String> words = List.of(String.join(" ", row.filled()).split("\\s+", -1));
        boolean prose = words.size() > 1
                && words.stream().noneMatch(word -> word.chars().anyMatch(Character::isDigit));
        boolean oneCell = row.filled().size() == 1 && words.size() > 1;
        boolean budgeted = WEEKLY.resembles(row.cell(row.start() + 1), kind);
        boolean sentence = kind == Sheet.Kind.SPACES || (setApart && row.cell(0).contains(" "));
        return (oneCell && (prose || setApart || words.size() > 2 || row.cells().size() > 1))
                || (sentence && words.size() > 2 && (prose || (setApart && !budgeted)))
                || (words.get(0).endsWith(":") && !budgeted);
    }
}
