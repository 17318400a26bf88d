package hpcbudget.formats.stored;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.ledger.EntryTotals;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.store.AuditEvent;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mapstruct.Mapper;
import org.mapstruct.Mapping;

/** What people have entered, ordered and closed. None of it ever changes, but for the totals that are derived from it. */
@Mapper(config = SharedForms.class)
public interface LedgerForms extends SharedForms {
    record StoredEntry(
            String id,
            Instant at,
            String by,
            String reason,
            String request,
            List<StoredPosting> postings,
            List<JobForms.StoredJobKey> jobs,
            @Nullable List<StoredCost> costs,
            @Nullable StoredMove move,
            @Nullable String fund) {}

    record StoredCost(GroupName group, LocalDate day, FundForms.StoredOwner owner, Money amount) {}

    record StoredMove(String from, String to, List<JobForms.StoredJobKey> jobs) {}

    record StoredPosting(GroupName group, StoredUnit unit, long micros) {}

    enum StoredUnit {
        USD,
        UNITS
    }

    record StoredEntryTotals(
            LocalDate before, int renames, List<StoredBalanceTotals> balances, List<JobForms.StoredJobKey> refunded) {}

    record StoredBalanceTotals(
            GroupName group, StoredUnit unit, long checksum, List<Long> epochDays, List<Long> micros) {}

    record StoredOrder(
            StoredOrderKind kind,
            @Nullable GroupName group,
            @Nullable AccountName account,
            Money amount,
            @Nullable LocalDate until,
            Instant at,
            String by,
            String reason) {}

    enum StoredOrderKind {
        BOOST,
        ADVANCE,
        FREEZE,
        UNFREEZE,
        RELEASE,
        RESUME,
        RETIRE
    }

    record StoredEvent(
            Instant at, String by, String what, @Nullable String reason) {}

    record StoredMonth(
            YearMonth month,
            String basis,
            boolean estimated,
            String closed,
            Money accountTotal,
            List<StoredMonthLine> lines,
            @Nullable StoredInvoice invoice,
            @Nullable StoredDaysWithoutCost daysWithoutCost) {}

    record StoredInvoice(
            List<String> accounts,
            @Nullable Money support,
            @Nullable Money amortization,
            @Nullable Money amount) {}

    record StoredDaysWithoutCost(List<LocalDate> days, boolean hadJobs) {}

    record StoredMonthLine(
            YearMonth month, StoredLineKind kind, String costCentre, String group, String user, Money amount) {}

    enum StoredLineKind {
        GROUP,
        REFUND,
        MOVE,
        REFUNDS_ABSORBED,
        IDLE,
        OVERHEAD,
        UNATTRIBUTED,
        OTHER_SERVICES,
        CREDITS,
        TAX,
        ROUNDING,
        ON_PREMISES
    }

    @Mapping(target = "costs", conditionExpression = "java(!value.costs().isEmpty())")
    StoredEntry store(LedgerEntry value);

    @Mapping(target = "costs", defaultExpression = "java(java.util.List.of())")
    LedgerEntry open(StoredEntry stored);

    StoredEntryTotals store(EntryTotals value);

    EntryTotals open(StoredEntryTotals stored);

    StoredOrder store(AdminOrder value);

    AdminOrder open(StoredOrder stored);

    @Mapping(target = "reason", conditionExpression = "java(!value.reason().isEmpty())")
    StoredEvent store(AuditEvent value);

    @Mapping(target = "reason", defaultValue = "")
    AuditEvent open(StoredEvent stored);

    @Mapping(target = "invoice", conditionExpression = "java(!value.invoice().equals(Chargeback.Invoice.UNKNOWN))")
    StoredMonth store(Chargeback value);

    @Mapping(target = "invoice", defaultExpression = "java(Chargeback.Invoice.UNKNOWN)")
    Chargeback open(StoredMonth stored);

    default List<Form<?, ?>> forms() {
        return List.of(
                new Form<>(LedgerEntry.class, StoredEntry.class, this::store, this::open),
                new Form<>(EntryTotals.class, StoredEntryTotals.class, this::store, this::open),
                new Form<>(AdminOrder.class, StoredOrder.class, this::store, this::open),
                new Form<>(AuditEvent.class, StoredEvent.class, this::store, this::open),
                new Form<>(Chargeback.class, StoredMonth.class, this::store, this::open));
    }
}
