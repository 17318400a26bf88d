package hpcbudget.core.app.portal;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.app.repository.PartitionRepository.Partitions;
import hpcbudget.core.app.service.Actor;
import hpcbudget.core.app.service.ExplainService;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.cluster.ClusterRepository;
import hpcbudget.core.cluster.PartitionDefaults;
import hpcbudget.core.store.ClusterSession;
import hpcbudget.core.store.EmptyStore;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PartitionsOfClusterTest {
    private static final RecordType<Partitions> PARTITIONS =
            new RecordType<>("partitions", Partitions.class).perCluster();
    private static final LocalDate TODAY = LocalDate.of(2025, 3, 10);

    private final StoreSession session = EmptyStore.session();

    @Test
    void aQuoteTakesTheDefaultsOfTheClusterThatWasNamed() {
        ClusterRegister register =
                ClusterRegister.EMPTY.listing("cpu", Optional.empty(), TODAY).listing("gpu", Optional.empty(), TODAY);
        new ClusterRepository(session).save(register);
        for (String name : register.names()) {
            new ClusterSession(session, register.keyOf(name))
                    .commit(List.of(PARTITIONS.put(new Partitions(List.of(PartitionDefaults.none(name + "-main"))))));
        }

        assertThat(partitions(Optional.of("gpu"))).containsExactly(PartitionDefaults.none("gpu-main"));
        assertThat(partitions(Optional.of("cpu"))).containsExactly(PartitionDefaults.none("cpu-main"));
        assertThat(partitions(Optional.empty())).containsExactly(PartitionDefaults.none("cpu-main"));
    }

    private List<PartitionDefaults> partitions(Optional<String> cluster) {
        return new ExplainService(
                        new ConfinedSite(session, null, null, null, null, cluster),
                        new Actor.Administrator(() -> "ada"))
                .partitions();
    }
}
