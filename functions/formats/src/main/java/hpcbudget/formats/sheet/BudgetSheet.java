package hpcbudget.formats.sheet;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Budget;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Mode;
import hpcbudget.core.group.PolicyType;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.input.InstanceTypes;
import hpcbudget.formats.input.Spelling;
import hpcbudget.formats.table.Column;
import hpcbudget.formats.table.SizeLimit;
import hpcbudget.formats.table.Table;
import hpcbudget.formats.table.TableLayout;
import hpcbudget.formats.table.TableRow;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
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
    static final Column<GroupName> GROUP = GroupColumn.headed(Column.text("group", GroupName::new))
            .or("name", "groups", "groupname")
            .required();
    static final Column<Budget> WEEKLY = Column.budget("weeklyBudget")
            .or("weeklybudgets", "budget(weekly|(per)?week|(per)?wk)")
            .map(Budget::weekly);
    static final Column<Budget> ANNUAL = Column.budget("annualBudget")
            .or("(annual|yearly)budgets?", "budget(annual|yearly|(per)?(year|yr|annum))")
            .map(amount -> new Budget(amount, Budget.Per.YEAR));
    static final Column<AccountName> ACCOUNT =
            Column.text("account", AccountName::new).or("slurmaccount");
    private static final Column<List<EmailAddress>> OWNER =
            Column.text("owner", BudgetSheet::owners).or("owners", "(owners?)?e?mail(s|address(es)?)?");
    private static final Column<List<EmailAddress>> DEPUTY =
            Column.text("deputy", BudgetSheet::owners).or("deputies", "deputye?mail");
    private static final Column<PolicyType> POLICY = Column.text("policy", BudgetSheet::policy);
    private static final Column<Mode> MODE = Column.text("mode", text -> Spelling.choice(text, Mode.class));
    private static final Column<String> INSTANCE_TYPE = Column.text("instanceType", InstanceTypes::parse);
    private static final Column<String> COST_CENTRE = Column.code("costCentre").or("costcenter");
    private static final Column<LocalDate> FROM = Column.date("from");
    private static final Column<LocalDate> UNTIL = Column.date("until");
    private static final Column<Money> OPENING_SPEND =
            Column.budget("openingSpend").map(amount -> Budget.weekly(amount).amount());
    private static final Column<Cores> MAX_CORES =
            Column.count("maxCores").or("maximumcores").map(count -> new Cores(plausible(count, "cores")));
    private static final Column<Long> MAX_GPUS =
            Column.count("maxGpus").or("maximumgpus").map(count -> plausible(count, "GPUs"));
    private static final Column<GroupName> PARENT = Column.text("parent", GroupName::new);

    static final TableLayout LAYOUT = TableLayout.of(
            SizeLimit.LIST,
            GROUP,
            WEEKLY,
            ANNUAL,
            OWNER,
            ACCOUNT,
            POLICY,
            MODE,
            INSTANCE_TYPE,
            COST_CENTRE,
            FROM,
            UNTIL,
            OPENING_SPEND,
            MAX_CORES,
            MAX_GPUS,
            DEPUTY,
            PARENT);

    private static final long MOST_CORES = 99_999_999;
    private static final Pattern NAME_AND_ADDRESS = Pattern.compile("[^<>@]*+<([^<>]*+)>");

    /** A group that has funds needs no budget. */
    public static BudgetSheet read(InputFile file, Mode mode, PolicyType policy, Set<GroupName> withFunds) {
        Table table = BudgetHeader.table(file);
        if (!table.has(WEEKLY) && !table.has(ANNUAL) && withFunds.isEmpty()) {
            throw table.error(BudgetHeader.NO_PERIOD);
        }
        // A department's budget may well be the sum of its groups'.
        Set<String> parents = table.cells(PARENT).stream()
                .filter(cell -> !cell.isEmpty())
                .map(GroupName::fold)
                .collect(toSet());
        Set<String> funded = withFunds.stream().map(GroupName::folded).collect(toSet());
        BudgetRowConflicts conflicts = new BudgetRowConflicts();
        Table.Result<BudgetRow> read = table.keeping(row -> parents.contains(GroupName.fold(row.text(GROUP)))
                        || funded.contains(GroupName.fold(row.text(GROUP))))
                .map(row -> {
                    BudgetRow budget = row(row, mode, policy, withFunds);
                    conflicts.check(row, budget);
                    return budget;
                });
        if (read.rows().isEmpty()) {
            throw new BadInputException(file.name()
                    + ": it lists no group; add a line such as geo,1000. To lift every limit, set mode: observe");
        }
        conflicts.checkParents();
        return new BudgetSheet(read.rows(), read.warnings());
    }

    public static PolicyType policy(String text) {
        return switch (text.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "")) {
            case "corelimit" -> PolicyType.CORE_LIMIT;
            case "paced" -> PolicyType.PACED;
            default ->
                throw new IllegalArgumentException(Text.quote(text) + " is not a policy; write core-limit or paced");
        };
    }

    private static BudgetRow row(TableRow row, Mode mode, PolicyType policy, Set<GroupName> withFunds) {
        GroupName name = row.get(GROUP);
        boolean fundsOnly = withFunds.contains(name)
                && Stream.of(WEEKLY, ANNUAL)
                        .flatMap(column -> row.optional(column).stream())
                        .allMatch(given -> given.amount().isZero());
        Budget budget = fundsOnly ? Budget.NONE : budget(row);
        Group group = new Group(
                name,
                row.optional(ACCOUNT).orElseGet(() -> accountNamedAfter(row)),
                Stream.of(OWNER, DEPUTY)
                        .flatMap(column -> row.optional(column).stream())
                        .flatMap(List::stream)
                        .distinct()
                        .toList(),
                row.optional(MODE).orElse(mode),
                budget,
                fundsOnly ? PolicyType.FUNDS : row.optional(POLICY).orElse(policy),
                row.optional(INSTANCE_TYPE).orElse(null),
                row.optional(COST_CENTRE).orElse(""));
        BudgetRow read = new BudgetRow(
                group,
                row.optional(FROM).orElse(null),
                row.optional(UNTIL).orElse(null),
                row.optional(OPENING_SPEND).orElse(null),
                row.optional(MAX_CORES).orElse(null),
                row.isDash(MAX_GPUS) ? null : row.optional(MAX_GPUS).orElse(null),
                row.optional(PARENT).orElse(null));
        if (read.days().length() == 0) {
            throw row.error("until is before from; swap or correct them");
        }
        return read;
    }

    /** A dash beside a budget for the other period says that this one does not apply. */
    private static Budget budget(TableRow row) {
        Optional<Budget> weekly = row.optional(WEEKLY);
        Optional<Budget> annual = row.optional(ANNUAL);
        if (weekly.isPresent() && annual.isPresent() && !row.isDash(WEEKLY) && !row.isDash(ANNUAL)) {
            throw row.error("there is both a weekly and an annual budget; keep one");
        }
        return (row.isDash(WEEKLY) ? annual.or(() -> weekly) : weekly.or(() -> annual))
                .orElseThrow(() -> row.error(Text.quote(row.text(GROUP))
                        + " has no budget; give it one, or start the line with # to leave it out"));
    }

    private static long plausible(long count, String what) {
        if (count > MOST_CORES) {
            throw new IllegalArgumentException(count + " is too many " + what + "; check the digits");
        }
        return count;
    }

    private static AccountName accountNamedAfter(TableRow row) {
        try {
            return new AccountName(row.text(GROUP));
        } catch (IllegalArgumentException e) {
            throw row.error(e.getMessage() + "; name the group's account in an account column");
        }
    }

    private static List<EmailAddress> owners(String cell) {
        return Stream.of(NAME_AND_ADDRESS.matcher(cell).replaceAll(" $1 ").split("[;,\\s\\h]+", -1))
                .filter(word -> !word.isEmpty())
                .map(word -> new EmailAddress(word.replaceFirst("^mailto:", "")))
                .distinct()
                .toList();
    }
}
