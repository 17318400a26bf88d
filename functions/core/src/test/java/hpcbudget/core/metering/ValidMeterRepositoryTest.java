package hpcbudget.core.metering;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.store.ClusterSession;
import hpcbudget.core.store.EmptyStore;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class ValidMeterRepositoryTest {
    private static final LocalDate UNCHANGED = LocalDate.of(2020, 1, 1);

    @Test
    void clustersThatRecordJobsAtOnceDoNotPutBackEachOthersDays() throws InterruptedException {
        StoreSession site = EmptyStore.session();
        ValidMeterRepository marks = new ValidMeterRepository(site);
        List<LocalDate> days = new DateRange(UNCHANGED, UNCHANGED.plusDays(1000)).days();
        site.commit(List.of(marks.marking(new ValidMeterRepository.Days(0, 0, true, new TreeSet<>(days)))));

        Thread other =
                new Thread(() -> change(new ClusterSession(site, ClusterKey.named("gpu")), days.subList(501, 1001)));
        other.start();
        change(new ClusterSession(site, ClusterKey.FIRST), days.subList(1, 501));
        other.join();

        assertThat(marks.read().orElseThrow().days()).containsExactly(UNCHANGED);
    }

    private static void change(StoreSession cluster, List<LocalDate> days) {
        for (LocalDate day : days) {
            long second = DateRange.startOf(day).getEpochSecond();
            new ValidMeterRepository(cluster).invalidate(List.of(new ValidMeterRepository.Change(second, second)));
        }
    }
}
