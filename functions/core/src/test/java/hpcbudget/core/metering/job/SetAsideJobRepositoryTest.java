package hpcbudget.core.metering.job;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.app.repository.RepairingSession;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.repository.Rewind;
import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.DamagedRecordException;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.EmptyStore;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreReader;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class SetAsideJobRepositoryTest {
    private static final LocalDate TODAY = LocalDate.of(2025, 3, 10);
    private static final ClusterKey GPU = ClusterKey.named("gpu");
    private static final SetAsideJob OF_GEO = new SetAsideJob("7", "geo", "no start", true);
    private static final SetAsideJob OF_BIO = new SetAsideJob("7", "bio", "no start", true);

    @Test
    void eachClusterHasItsOwnRowsThoughTheirIdsAreTheSame() {
        Repositories store = new Repositories(EmptyStore.session());

        rows(store, ClusterKey.FIRST).note(List.of(OF_GEO), List.of(), TODAY);
        rows(store, GPU).note(List.of(OF_BIO), List.of(), TODAY);

        assertThat(rows(store, ClusterKey.FIRST).all()).containsExactly(OF_GEO);
        assertThat(rows(store, GPU).all()).containsExactly(OF_BIO);
    }

    @Test
    void oneClustersDamagedRowsAreReplacedAndTheOthersKept() {
        RepairingSession session = new RepairingSession(new DryRunSession(new DamagedOnGpu()));
        Repositories store = new Repositories(session);
        rows(store, ClusterKey.FIRST).note(List.of(OF_GEO), List.of(), TODAY);

        assertThat(rows(store, GPU).all()).isEmpty();
        assertThat(rows(store, ClusterKey.FIRST).all()).containsExactly(OF_GEO);
        assertThat(session.repairs()).extracting(Problem::key).containsExactly("store/repaired/jobs-set-aside");
    }

    @Test
    void aRewindDropsTheRowsOfAWrongClock() {
        Repositories store = new Repositories(EmptyStore.session());
        rows(store, ClusterKey.FIRST).note(List.of(OF_GEO), List.of(), TODAY.plusYears(6));

        new Rewind(store).to(new AuditEvent(DateRange.startOf(TODAY), "ada", "rewind"));

        assertThat(rows(store, ClusterKey.FIRST).all()).isEmpty();
    }

    private static SetAsideJobRepository rows(Repositories store, ClusterKey cluster) {
        return store.on(cluster).jobs().setAside();
    }

    private static final class DamagedOnGpu implements StoreReader {
        @Override
        public <T> Optional<T> get(RecordType<T> collection, String key) {
            if (ClusterKey.of(key).equals(GPU)) {
                throw new DamagedRecordException(collection.name(), key, new IOException("cut short"));
            }
            return Optional.empty();
        }

        @Override
        public <T> SortedMap<String, T> range(RecordType<T> collection, String firstKey, String lastKey) {
            return new TreeMap<>();
        }
    }
}
