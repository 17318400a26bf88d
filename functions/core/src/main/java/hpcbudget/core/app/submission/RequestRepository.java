package hpcbudget.core.app.submission;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.util.List;
import java.util.Optional;

/** Keeps requests for more money, by group. */
public record RequestRepository(StoreSession session) {
    private static final RecordType<MoneyRequest> REQUESTS = new RecordType<>("requests", MoneyRequest.class);

    public List<MoneyRequest> all() {
        return List.copyOf(session.all(REQUESTS).values());
    }

    public List<MoneyRequest> of(AccountName account) {
        return List.copyOf(
                session.range(REQUESTS, key(account, ""), key(account, "~")).values());
    }

    public Optional<MoneyRequest> find(AccountName account, String id) {
        return session.get(REQUESTS, key(account, id));
    }

    /** With its line for the audit. */
    public void put(MoneyRequest request) {
        MoneyRequest.Decision decision = request.decision();
        String what = request.wish() + " (request " + request.id().substring(0, 6) + ")";
        AuditEvent event = decision == null
                ? new AuditEvent(request.at(), request.by().text(), "ask for " + what, request.reason())
                : new AuditEvent(
                        decision.at(),
                        decision.by().text(),
                        (decision.accepted() ? "accept " : "decline ") + what,
                        decision.reason());
        session.commit(List.of(REQUESTS.put(key(request.account(), request.id()), request), event.write()));
    }

    private static String key(AccountName account, String id) {
        return account.name() + " " + id;
    }
}
