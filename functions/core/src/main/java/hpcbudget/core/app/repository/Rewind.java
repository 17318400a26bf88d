package hpcbudget.core.app.repository;

import hpcbudget.core.app.access.CredentialRepository;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.ValidCheckpointRepository;
import hpcbudget.core.metering.ValidMeterRepository;
import hpcbudget.core.metering.bill.BillRepository;
import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/** Takes back what was recorded under a clock that was ahead. */
public record Rewind(Repositories store) {
    /** The time of the last cycle is set last, so a rewind that is cut short can be repeated. */
    public void to(AuditEvent event) {
        Instant now = event.at();
        redateWhatPeopleEntered(now);
        dropWhatCyclesWorkOut(now);
        CredentialRepository.removeIssuedAfter(store.session(), now);
        store.session().commit(List.of(event.write()));
        store.cycles().rewindTo(now);
    }

    private void redateWhatPeopleEntered(Instant now) {
        store.entries().rewindTo(now);
        store.orders().rewindTo(now);
        store.caps().rewindTo(now);
        store.renames().rewindTo(now);
        store.clusters().save(store.clusters().read().rewoundTo(DateRange.dayOf(now)));
    }

    private void dropWhatCyclesWorkOut(Instant now) {
        LocalDate today = DateRange.dayOf(now);
        StoreSession session = store.session();
        Stream.of(store.budgets(), store.allocations(), store.funds()).forEach(rows -> rows.rewindTo(today));
        store.decisions().rewindTo(now);
        store.mail().rewindTo(now);
        store.prices().rewindTo(today);
        BillRepository.rewindTo(session, today);
        new ValidMeterRepository(session).rewindTo(today);
        new ValidCheckpointRepository(session).invalidate(today);
        ClusterRegister register = store.clusters().read();
        Stream.concat(Stream.of(ClusterKey.FIRST), register.names().stream().map(register::keyOf))
                .distinct()
                .map(store::on)
                .forEach(cluster -> {
                    cluster.rates().rewindTo(today);
                    cluster.resize().rewindTo(now);
                    cluster.jobs().setAside().rewindTo(today);
                    cluster.jobs().readAgain();
                });
    }
}
