package hpcbudget.formats.stored;

import hpcbudget.core.entry.Entry;
import hpcbudget.core.finance.Chargeback;
import hpcbudget.core.order.Deed;
import hpcbudget.core.order.Order;
import hpcbudget.core.value.Account;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mapstruct.Mapper;

/** What people have entered, ordered and closed. None of it ever changes. */
@Mapper(config = SharedForms.class)
public interface LedgerForms extends SharedForms {
    record StoredEntry(
            String id,
            Instant at,
            String by,
            String reason,
            String request,
            List<StoredPosting> postings,
            List<JobForms.StoredJobKey> jobs) {}

    record StoredPosting(GroupName group, StoredUnit unit, long micros) {}

    enum StoredUnit {
        USD,
        UNITS
    }

    record StoredOrder(
            StoredOrderKind kind,
            @Nullable GroupName group,
            @Nullable Account account,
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
        RESUME
    }

    record StoredEvent(Instant at, String by, String what) {}

    record StoredMonth(
            YearMonth month,
            String basis,
            boolean estimated,
            String closed,
            Money accountTotal,
            List<StoredMonthLine> lines) {}

    record StoredMonthLine(
            YearMonth month, StoredLineKind kind, String costCentre, String group, String user, Money amount) {}

    enum StoredLineKind {
        GROUP,
        IDLE,
        OVERHEAD,
        UNATTRIBUTED,
        OTHER_SERVICES,
        CREDITS,
        TAX,
        ROUNDING
    }

    StoredEntry store(Entry value);

    Entry open(StoredEntry stored);

    StoredOrder store(Order value);

    Order open(StoredOrder stored);

    StoredEvent store(Deed value);

    Deed open(StoredEvent stored);

    StoredMonth store(Chargeback value);

    Chargeback open(StoredMonth stored);

    default List<Form<?, ?>> forms() {
        return List.of(
                new Form<>(Entry.class, StoredEntry.class, this::store, this::open),
                new Form<>(Order.class, StoredOrder.class, this::store, this::open),
                new Form<>(Deed.class, StoredEvent.class, this::store, this::open),
                new Form<>(Chargeback.class, StoredMonth.class, this::store, this::open));
    }
}
