package hpcbudget.formats.stored;

import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.cluster.share.RecordedShares;
import hpcbudget.core.common.Money;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.mapstruct.Mapper;

/** A site's clusters, and their shares. */
@Mapper(config = SharedForms.class)
public interface ClusterForms extends SharedForms {
    record StoredRegister(List<StoredCluster> clusters) {}

    record StoredCluster(String name, StoredStanding standing, SortedMap<LocalDate, Money> usdPerUnit) {}

    enum StoredStanding {
        IN_SERVICE,
        RELEASED,
        RETIRED
    }

    record StoredShares(List<StoredDividedLimit> limits) {}

    record StoredDividedLimit(StoredLimitId id, Map<String, StoredShare> byCluster) {}

    record StoredLimitId(String association, String source, String measure) {}

    record StoredShare(long amount, long whole, long scale) {}

    StoredRegister store(ClusterRegister value);

    ClusterRegister open(StoredRegister stored);

    StoredShares store(RecordedShares value);

    RecordedShares open(StoredShares stored);

    default List<Form<?, ?>> forms() {
        return List.of(
                new Form<>(ClusterRegister.class, StoredRegister.class, this::store, this::open),
                new Form<>(RecordedShares.class, StoredShares.class, this::store, this::open));
    }
}
