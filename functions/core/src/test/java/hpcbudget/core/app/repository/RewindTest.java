package hpcbudget.core.app.repository;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.EmptyStore;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class RewindTest {
    private static final LocalDate TODAY = LocalDate.of(2025, 3, 10);

    private final Repositories store = new Repositories(EmptyStore.session());

    @Test
    void anEditOfTheFundsUnderAWrongClockDoesNotOutlastLaterOnes() {
        store.funds().accept(List.of(grant("100")), TODAY.minusDays(1));
        store.funds().accept(List.of(grant("200")), TODAY.plusYears(6));

        store.rewind(new AuditEvent(DateRange.startOf(TODAY), "ada", "rewind"));
        store.funds().accept(List.of(grant("300")), TODAY);

        assertThat(store.funds().read().current()).containsExactly(grant("300"));
    }

    private static FundRow grant(String amount) {
        return FundRow.unrestricted(
                "grant", new GroupName("geo"), Money.of(amount), DateRange.sevenDaysFrom(TODAY), null);
    }
}
