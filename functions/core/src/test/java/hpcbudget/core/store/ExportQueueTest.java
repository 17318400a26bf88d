package hpcbudget.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.UnavailableException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExportQueueTest {
    private static final LocalDate FIRST = LocalDate.of(2025, 3, 3);

    @Test
    void afterAFailureOnlyTheRestIsExported() {
        StoreSession session = EmptyStore.session();
        session.commit(FIRST.datesUntil(FIRST.plusDays(3))
                .map(ExportQueue.ENDED_JOBS::add)
                .toList());
        assertThatThrownBy(() -> ExportQueue.ENDED_JOBS.workOff(session, () -> true, day -> {
                    if (day.isAfter(FIRST)) {
                        throw new UnavailableException("S3 is down.");
                    }
                }))
                .isInstanceOf(UnavailableException.class);

        List<LocalDate> exported = new ArrayList<>();
        ExportQueue.ENDED_JOBS.workOff(session, () -> true, exported::add);
        ExportQueue.ENDED_JOBS.workOff(session, () -> true, exported::add);

        assertThat(exported).containsExactly(FIRST.plusDays(1), FIRST.plusDays(2));
    }
}
