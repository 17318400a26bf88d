package hpcbudget.formats.sheet;

import static hpcbudget.formats.sheet.BudgetSheet.ACCOUNT;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.policy.funds.FundRules;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.input.Spelling;
import hpcbudget.formats.table.Column;
import hpcbudget.formats.table.SizeLimit;
import hpcbudget.formats.table.Table;
import hpcbudget.formats.table.TableLayout;
import hpcbudget.formats.table.TableRow;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The sheet of funds. It is read before the budget sheet, whose rows may lack a budget if they have a fund, and is checked against it afterwards. */
public final class FundSheet {
    public static final FundSheet NONE = new FundSheet(Map.of(), List.of());

    private static final int MOST_LEAD_DAYS = 3660;
    private static final int LONGEST_NAME = 100;
    private static final Pattern EVERY_USER =
            Pattern.compile("(?i)\\*|\\(?(all|any)( users?| members?)?\\)?|(every|any)(one|body)");

    /** Many clusters have a partition that is called all. */
    private static final Pattern EVERY_PARTITION = Pattern.compile("(?i)\\*|(all|any) (partition|queue)s?");

    private static final Column<String> FUND = Column.text("fund", FundSheet::name)
            .or("fundname", "grant(name)?")
            .orFailingThat("name")
            .required();
    private static final Column<GroupName> GROUP = GroupColumn.headed(Column.text("group", GroupName::new))
            .or("groups|groupname|lab|team")
            .required();
    private static final Column<Money> AMOUNT = Column.budget("amount")
            .map(FundSheet::notNegative)
            .or("award(ed)?(amount)?")
            .orFailingThat("budget")
            .required();
    private static final Column<LocalDate> START =
            Column.date("start").or("start(s|date)", "from").required();
    private static final Column<LocalDate> END =
            Column.date("end").or("end(s|date)", "until").required();
    private static final Column<String> CODE = Column.code("code").or("(fund|grant|charge)code", "costcent(re|er)");

    private static final Column<List<String>> USERS =
            Column.text("users", cell -> names(cell, EVERY_USER)).or("user");
    private static final Column<List<String>> PARTITIONS =
            Column.text("partitions", cell -> names(cell, EVERY_PARTITION)).or("partition", "queues?");
    private static final Column<Money> PER_USER =
            Column.budget("perUser").map(FundSheet::notNegative).or("per(member|student)");
    private static final Column<Integer> LEAD_DAYS = Column.count("leadDays").map(FundSheet::leadDays);

    private static final TableLayout LAYOUT = TableLayout.of(
            SizeLimit.LIST, FUND, GROUP, AMOUNT, START, END, CODE, ACCOUNT, USERS, PARTITIONS, PER_USER, LEAD_DAYS);

    private final Map<FundRow, TableRow> rows;
    private final List<String> warnings;

    private FundSheet(Map<FundRow, TableRow> rows, List<String> warnings) {
        this.rows = rows;
        this.warnings = warnings;
    }

    public static FundSheet read(InputFile file) {
        Map<FundRow, TableRow> rows = new LinkedHashMap<>();
        Map<String, Long> lines = new HashMap<>();
        List<String> warnings = new ArrayList<>();
        // A fund may well be as large as the ones above it together.
        Table.Result<FundRow> read = LAYOUT.read(file)
                .keeping(row -> !row.text(START).isEmpty() && !row.text(GROUP).isEmpty() && !row.mentionsTotal(FUND))
                .map(row -> {
                    FundRow fund = fund(row);
                    Long twin = lines.put(fund.key(), row.line());
                    if (twin != null) {
                        throw row.error(fund.group() + " already has a fund " + fund.name() + " on line " + twin
                                + " (case does not matter); give this one another name");
                    }
                    if (row.text(PARTITIONS).equalsIgnoreCase("all") && warnings.isEmpty()) {
                        warnings.add(
                                file.name() + " line " + row.line() + ": " + Text.quote(row.text(PARTITIONS))
                                        + " is read as the name of one partition; if every partition is meant, leave the cell empty");
                    }
                    rows.put(fund, row);
                    return fund;
                });
        warnings.addAll(read.warnings());
        return new FundSheet(rows, warnings);
    }

    public Set<GroupName> groups() {
        return rows.keySet().stream().map(FundRow::group).collect(toSet());
    }

    public List<String> warnings() {
        return warnings;
    }

    /** Refuses rows that do not fit the budget sheet, or the groups that have only an allocation. */
    public FundRules toRules(List<BudgetRow> budgets, List<Group> others) {
        Set<GroupName> listed = budgets.stream().map(row -> row.group().name()).collect(toCollection(TreeSet::new));
        Set<GroupName> departments =
                budgets.stream().flatMap(row -> Stream.ofNullable(row.parent())).collect(toSet());
        GroupDirectory all = new GroupDirectory(Stream.concat(budgets.stream().map(BudgetRow::group), others.stream())
                .toList());
        Map<AccountName, GroupName> accounts = new HashMap<>();
        rows.forEach((fund, row) -> {
            GroupName group = fund.group();
            if (!listed.contains(group)) {
                throw row.error(group + " is not on the budget sheet; add it there with an empty budget"
                        + (listed.isEmpty()
                                ? ""
                                : ", or correct the name: " + Spelling.hint(group.toString(), listed)));
            }
            if (departments.contains(group)) {
                throw row.error(group
                        + " is a department, whose budget only caps its groups together; give the fund to one of them");
            }
            AccountName account = fund.account();
            if (account != null) {
                all.withAccount(account.name()).ifPresent(holder -> {
                    throw row.error("account " + account + " is " + holder.name()
                            + "'s own; leave the cell empty, or give the fund an account of its own");
                });
                GroupName holder = accounts.computeIfAbsent(account, unused -> group);
                if (!holder.equals(group)) {
                    throw row.error("account " + account + " already belongs to a fund of " + holder
                            + "; give each group's funds their own accounts");
                }
            }
        });
        return FundRules.of(List.copyOf(rows.keySet()));
    }

    private static FundRow fund(TableRow row) {
        FundRow fund = new FundRow(
                row.get(FUND),
                row.get(GROUP),
                row.get(AMOUNT),
                row.get(START),
                row.get(END),
                row.name(CODE),
                row.optional(ACCOUNT).orElse(null),
                row.optional(USERS).orElse(List.of()),
                row.optional(PARTITIONS).orElse(List.of()),
                row.isDash(PER_USER) ? null : row.optional(PER_USER).orElse(null),
                row.optional(LEAD_DAYS).orElse(null));
        if (fund.end().isBefore(fund.start())) {
            throw row.error(fund.name() + " ends on " + fund.end() + ", before it starts on " + fund.start()
                    + "; swap or correct the dates");
        }
        return fund;
    }

    private static String name(String cell) {
        if (Set.of(FundRow.BUDGET, FundRow.UNFUNDED).contains(GroupName.fold(cell))) {
            throw new IllegalArgumentException(
                    "statements use the name " + Text.quote(cell) + " themselves; give the fund another");
        }
        if (cell.length() > LONGEST_NAME || cell.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException(
                    "a fund's name takes up to " + LONGEST_NAME + " characters, on one line; shorten it");
        }
        return cell;
    }

    private static Money notNegative(Money amount) {
        if (Money.ZERO.exceeds(amount)) {
            throw new IllegalArgumentException("a fund's money cannot be negative; write 0 or more");
        }
        return amount;
    }

    private static int leadDays(long days) {
        if (days > MOST_LEAD_DAYS) {
            throw new IllegalArgumentException("leadDays can be at most " + MOST_LEAD_DAYS
                    + "; leave it empty to make the whole fund available at once");
        }
        return (int) days;
    }

    /** None, if the cell says that every one is meant. */
    private static List<String> names(String cell, Pattern every) {
        if (every.matcher(cell).matches()) {
            return List.of();
        }
        List<String> names = Stream.of(cell.split("[;,\\s\\h]+", -1))
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        if (names.stream()
                .anyMatch(name -> name.contains("*") || every.matcher(name).matches())) {
            throw new IllegalArgumentException(
                    Text.quote(cell) + " is not a list of names; give each in full, or leave the cell empty for all");
        }
        return names;
    }
}
