package hpcbudget.core.cluster;

import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.util.List;

/** Keeps the register of clusters. */
public record ClusterRepository(StoreSession session) {
    private static final RecordType<ClusterRegister> REGISTER = new RecordType<>("clusters", ClusterRegister.class);

    public ClusterRegister read() {
        return REGISTER.read(session).orElse(ClusterRegister.EMPTY);
    }

    public void save(ClusterRegister register) {
        if (!register.equals(ClusterRegister.EMPTY) && !register.equals(read())) {
            session.commit(List.of(REGISTER.put(register)));
        }
    }

    public void save(ClusterRegister register, AuditEvent why) {
        session.commit(List.of(REGISTER.put(register), why.write()));
    }
}
