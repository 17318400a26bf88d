package hpcbudget.core.app.repository;

import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.group.AdminOrder;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Keeps administrators' orders. Keys are numbers in sequence, because two orders can have the same time. */
public record OrderRepository(StoreSession session) {
    private static final RecordType<AdminOrder> ORDERS = new RecordType<>("orders", AdminOrder.class);

    public Collection<AdminOrder> all() {
        return session.all(ORDERS).values();
    }

    public ActiveOrders activeOn(LocalDate day) {
        return new ActiveOrders(all(), day);
    }

    public void add(AdminOrder order) {
        session.commit(List.of(ORDERS.put(String.format(Locale.ROOT, "%09d", all().size()), order)));
    }

    void rewindTo(Instant now) {
        session.commitInPieces(session.all(ORDERS).entrySet().stream()
                .filter(each -> each.getValue().at().isAfter(now))
                .map(each -> ORDERS.put(each.getKey(), each.getValue().datedAt(now)))
                .toList());
    }
}
