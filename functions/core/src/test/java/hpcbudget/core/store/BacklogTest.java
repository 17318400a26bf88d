package hpcbudget.core.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.value.Unavailable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BacklogTest {
    private static final LocalDate FIRST = LocalDate.of(2025, 3, 3);

    @Test
    void afterAFailureOnlyTheRestIsExported() {
        Session session = Nothing.session();
        session.commit(
                FIRST.datesUntil(FIRST.plusDays(3)).map(Backlog.ENDED_JOBS::add).toList());
        assertThatThrownBy(() -> Backlog.ENDED_JOBS.workOff(session, () -> true, day -> {
                    if (day.isAfter(FIRST)) {
                        throw new Unavailable("S3 is down.");
                    }
                }))
                .isInstanceOf(Unavailable.class);

        List<LocalDate> exported = new ArrayList<>();
        Backlog.ENDED_JOBS.workOff(session, () -> true, exported::add);
        Backlog.ENDED_JOBS.workOff(session, () -> true, exported::add);

        assertThat(exported).containsExactly(FIRST.plusDays(1), FIRST.plusDays(2));
    }
}
