package hpcbudget.formats.sheet;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Budget;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Mode;
import hpcbudget.core.group.PolicyType;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.input.InstanceTypes;
import hpcbudget.formats.input.Spelling;
import hpcbudget.formats.table.Amounts;
import hpcbudget.formats.table.Columns;
import hpcbudget.formats.table.Row;
import hpcbudget.formats.table.Sheet;
import hpcbudget.formats.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The budget sheet: {@code name,weekly budget} with no header, or a table with one.
 *
 * @param warnings what was passed over
 */
public record BudgetSheet(List<BudgetRow> rows, List<String> warnings) {
    private static final String GROUP = "group";
    private static final String WEEKLY = "weeklyBudget";
    private static final String ANNUAL = "annualBudget";
    private static final Columns COLUMNS = new Columns(
            List.of(
                    GROUP,
                    WEEKLY,
                    ANNUAL,
                    "owner",
                    "account",
                    "policy",
                    "mode",
                    "instanceType",
                    "costCentre",
                    "from",
                    "until",
                    "openingSpend",
                    "maxCores",
                    "deputy",
                    "parent"),
            Map.of(
                    "name",
                    GROUP,
                    "groupname",
                    GROUP,
                    "yearlybudget",
                    ANNUAL,
                    "owners",
                    "owner",
                    "owneremail",
                    "owner",
                    "email",
                    "owner",
                    "slurmaccount",
                    "account",
                    "costcenter",
                    "costCentre"));
    private static final Pattern NAME_AND_ADDRESS = Pattern.compile("[^<>@]*+<([^<>]*+)>");

    public static BudgetSheet read(InputFile file, Mode mode, PolicyType policy) {
        Sheet sheet = Sheet.read(file, BudgetSheet::isHeader);
        Table table = Table.underHeader(file.name(), sheet, COLUMNS, BudgetSheet::isHeader)
                .orElseGet(() -> headerless(file.name(), sheet));
        if (table.rows().isEmpty()) {
            throw new BadInputException(file.name()
                    + ": it lists no group; add a line such as geo,1000. To lift every limit, set mode: observe");
        }
        if (!table.has(WEEKLY) && !table.has(ANNUAL)) {
            throw table.error(
                    sheet.rows().stream()
                            .filter(BudgetSheet::isHeader)
                            .findFirst()
                            .orElseThrow(),
                    "no column says what period the budget is for; head one weeklyBudget or annualBudget");
        }
        Amounts amounts = table.amounts(WEEKLY, ANNUAL, "openingSpend");
        BudgetRowConflicts clashes = new BudgetRowConflicts(table);
        List<BudgetRow> rows = new ArrayList<>();
        for (Row row : table.rows()) {
            if (!isTotal(table, row)) {
                BudgetRow read = row(table, row, amounts, mode, policy);
                clashes.check(row, read);
                rows.add(read);
            }
        }
        clashes.checkParents();
        return new BudgetSheet(
                rows,
                table.ignoredHeadings().isEmpty()
                        ? List.of()
                        : List.of(file.name() + ": these columns are not known, and are passed over: "
                                + Text.list(table.ignoredHeadings().stream()
                                        .map(Text::quote)
                                        .toList())));
    }

    private static boolean isHeader(Row row) {
        Set<String> named = COLUMNS.in(row);
        return named.contains(GROUP)
                && row.filled().size() > 1
                && (named.size() > 1
                        || row.cells().stream()
                                .anyMatch(cell -> GroupName.fold(cell).contains("budget")));
    }

    private static Table headerless(String file, Sheet sheet) {
        List<Row> rows = sheet.rows();
        int first = 0;
        while (first + 1 < rows.size() && isTitle(sheet.kind(), rows.get(first), rows.get(first + 1))) {
            first++;
        }
        if (first < rows.size() && headsBudgets(rows.get(first).cell(1))) {
            // The first column holds the groups, whatever the site calls them.
            Row found = rows.get(first);
            Row header = new Row(
                    found.line(),
                    Stream.concat(Stream.of(GROUP), found.cells().stream().skip(1))
                            .toList());
            return new Table(file, sheet.kind(), COLUMNS, header, rows.subList(first + 1, rows.size()));
        }
        return new Table(
                file, sheet.kind(), COLUMNS, new Row(0, List.of(GROUP, WEEKLY)), rows.subList(first, rows.size()));
    }

    private static boolean headsBudgets(String heading) {
        return COLUMNS.named(heading).filter(List.of(WEEKLY, ANNUAL)::contains).isPresent();
    }

    /** A line that may be a group with its budget forgotten is not a title: passing over it would lift that group's limit. */
    private static boolean isTitle(Sheet.Kind kind, Row row, Row next) {
        boolean setApart = next.line() > row.line() + 1;
        List<String> words = List.of(String.join(" ", row.filled()).split("\\s+", -1));
        boolean prose = words.size() > 1
                && words.stream().noneMatch(word -> word.chars().anyMatch(Character::isDigit));
        boolean oneCell = row.filled().size() == 1 && words.size() > 1;
        boolean sentence =
                kind == Sheet.Kind.SPACES || (setApart && row.cell(0).contains(" ") && !headsBudgets(row.cell(1)));
        return (oneCell && (prose || setApart || words.size() > 2 || row.cells().size() > 1))
                || (sentence && prose && words.size() > 2);
    }

    private static boolean isTotal(Table table, Row row) {
        return row.equals(table.rows().get(table.rows().size() - 1))
                && table.rows().size() > 1
                && table.text(row, GROUP).matches("(?i)(grand )?total:?")
                && table.text(row, "account").isEmpty();
    }

    private static BudgetRow row(Table table, Row row, Amounts amounts, Mode mode, PolicyType policy) {
        GroupName name = table.required(row, GROUP, GroupName::new);
        Budget budget = budget(table, row, amounts);
        Group group = new Group(
                name,
                table.optional(row, "account", AccountName::new)
                        .orElseGet(() -> table.required(row, GROUP, BudgetSheet::accountNamedAfter)),
                Stream.of("owner", "deputy")
                        .flatMap(column -> table.optional(row, column, BudgetSheet::owners).stream())
                        .flatMap(List::stream)
                        .distinct()
                        .toList(),
                table.optional(row, "mode", text -> Spelling.choice(text, Mode.class))
                        .orElse(mode),
                budget,
                table.optional(row, "policy", BudgetSheet::policy).orElse(policy),
                table.optional(row, "instanceType", InstanceTypes::parse).orElse(null),
                table.text(row, "costCentre"));
        BudgetRow read = new BudgetRow(
                group,
                table.optional(row, "from", table::date).orElse(null),
                table.optional(row, "until", table::date).orElse(null),
                table.optional(
                                row,
                                "openingSpend",
                                text -> Budget.weekly(amounts.budget(text)).amount())
                        .orElse(null),
                table.optional(row, "maxCores", BudgetSheet::cores).orElse(null),
                table.optional(row, "parent", GroupName::new).orElse(null));
        if (read.days().length() == 0) {
            throw table.error(row, "until is before from; swap or correct them");
        }
        return read;
    }

    private static Budget budget(Table table, Row row, Amounts amounts) {
        Optional<Budget> weekly = table.optional(row, WEEKLY, text -> Budget.weekly(amounts.budget(text)));
        Optional<Budget> annual =
                table.optional(row, ANNUAL, text -> new Budget(amounts.budget(text), Budget.Per.YEAR));
        if (weekly.isPresent() && annual.isPresent()) {
            throw table.error(row, "there is both a weekly and an annual budget; keep one");
        }
        return weekly.or(() -> annual)
                .orElseThrow(() -> table.error(
                        row,
                        Text.quote(table.text(row, GROUP))
                                + " has no budget; give it one, or start the line with # to leave it out"));
    }

    public static PolicyType policy(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "core-limit" -> PolicyType.CORE_LIMIT;
            case "paced" -> PolicyType.PACED;
            default ->
                throw new IllegalArgumentException(Text.quote(text) + " is not a policy; write core-limit or paced");
        };
    }

    private static Cores cores(String text) {
        if (!text.matches("\\d{1,8}")) {
            throw new IllegalArgumentException(Text.quote(text) + " is not a number of cores; write digits only");
        }
        return new Cores(Long.parseLong(text));
    }

    private static AccountName accountNamedAfter(String group) {
        try {
            return new AccountName(group);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(e.getMessage() + "; name the group's account in an account column", e);
        }
    }

    private static List<EmailAddress> owners(String cell) {
        return Stream.of(NAME_AND_ADDRESS.matcher(cell).replaceAll(" $1 ").split("[;,\\s]+", -1))
                .filter(word -> !word.isEmpty())
                .map(EmailAddress::new)
                .distinct()
                .toList();
    }
}
