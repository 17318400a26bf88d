package hpcbudget.formats.api;

import hpcbudget.core.app.service.StatementService;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.policy.allocation.AllocationLedger;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.report.finance.Bridge;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.report.finance.Subtotals;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON of the commands about money on record: entries, {@code statement}, {@code chargeback}, {@code history} and {@code audit}. */
public interface LedgerJson {
    record Entry(@Nullable String id, boolean recorded, List<Posting> postings, int jobs) {
        public static final Entry NONE = new Entry(null, false, List.of(), 0);

        public static Entry of(LedgerEntry entry, boolean recorded) {
            return new Entry(
                    entry.id(),
                    recorded,
                    entry.postings().stream()
                            .map(posting -> new Posting(
                                    posting.group(),
                                    Text.word(posting.unit()),
                                    new ServiceUnits(posting.micros()).amount()))
                            .toList(),
                    entry.jobs().size());
        }
    }

    record Posting(GroupName name, String unit, BigDecimal amount) {}

    record Statement(GroupName name, LocalDate start, ServiceUnits balance, List<StatementLine> lines) {
        public static Statement of(StatementService.Statement statement) {
            return new Statement(
                    statement.closing().group(),
                    statement.closing().terms().start(),
                    statement.closing().balance(),
                    statement.lines().stream().map(StatementLine::of).toList());
        }
    }

    record StatementLine(LocalDate date, String kind, ServiceUnits amount, ServiceUnits balance, String note) {
        static StatementLine of(AllocationLedger.Line line) {
            LedgerEntry entry = line.entry();
            return new StatementLine(
                    line.day(),
                    Text.word(line.kind()),
                    line.amount(),
                    line.balance(),
                    entry == null
                            ? ""
                            : entry.request() + ", by " + entry.by() + " at "
                                    + entry.at().truncatedTo(ChronoUnit.SECONDS) + ": " + entry.reason());
        }
    }

    record Month(
            YearMonth month,
            String basis,
            boolean estimated,
            boolean closed,
            Money accountTotal,
            @Nullable Money onPremises,
            List<MonthLine> lines,
            List<Subtotal> codes,
            List<Subtotal> users,
            Money unfunded,
            List<String> awsAccounts,
            List<Subtotal> bridge,
            List<LocalDate> daysWithoutCost) {
        public static Month of(Chargeback result) {
            Subtotals subtotals = Subtotals.of(result);
            return new Month(
                    result.month(),
                    result.basis(),
                    result.estimated(),
                    result.isClosed(),
                    result.accountTotal(),
                    result.onPremises().isZero() ? null : result.onPremises(),
                    result.lines().stream()
                            .map(line -> new MonthLine(
                                    line.month(),
                                    Text.word(line.kind()),
                                    line.costCentre(),
                                    line.group(),
                                    line.user(),
                                    line.amount()))
                            .toList(),
                    Subtotal.of(subtotals.codes()),
                    Subtotal.of(subtotals.users()),
                    subtotals.unfunded(),
                    result.invoice().accounts(),
                    Bridge.of(result).steps().stream()
                            .map(step -> new Subtotal(Text.word(step.kind()), step.amount()))
                            .toList(),
                    result.daysWithoutCost() == null
                            ? List.of()
                            : result.daysWithoutCost().days());
        }
    }

    record Subtotal(String name, Money usd) {
        static List<Subtotal> of(Map<String, Money> sums) {
            return sums.entrySet().stream()
                    .map(sum -> new Subtotal(sum.getKey(), sum.getValue()))
                    .toList();
        }
    }

    record MonthLine(YearMonth month, String kind, String costCentre, String group, String user, Money usd) {}

    record History(List<Decision> decisions) {}

    /** The budget is the one by which the cost was judged. */
    record Decision(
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
        /** The last decision of each week for each group. */
        public static List<Decision> latest(Collection<WeeklyDecisions> weeks) {
            return rows(weeks, week -> week.latest().values());
        }

        /** Revisions too. */
        public static List<Decision> all(Collection<WeeklyDecisions> weeks) {
            return rows(weeks, WeeklyDecisions::decisions);
        }

        private static List<Decision> rows(
                Collection<WeeklyDecisions> weeks,
                Function<WeeklyDecisions, Collection<WeeklyDecisions.Decision>> decisions) {
            return weeks.stream()
                    .flatMap(week -> decisions.apply(week).stream().map(decision -> of(week, decision)))
                    .toList();
        }

        private static Decision of(WeeklyDecisions week, WeeklyDecisions.Decision decision) {
            CoreLimit limit = decision.limit();
            return new Decision(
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
    }

    record Audit(List<Change> changes) {}

    record Change(Instant at, String by, String what, String reason) {}

    record Spend(List<WeekSpent> weeks) {}

    record WeekSpent(LocalDate week, GroupName name, String policy, Money cost, Money weekBudget, boolean frozen) {}
}
