package hpcbudget.core.app.repository;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.app.access.Credential;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Renames;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.ledger.fund.MemberCap;
import hpcbudget.core.metering.ValidMeterRepository;
import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.EmptyStore;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

class RewindTest {
    private static final LocalDate TODAY = LocalDate.of(2025, 3, 10);

    private static final LocalDate WRONG = TODAY.plusYears(6);
    private static final Instant NOW = DateRange.startOf(TODAY);
    private static final GroupName GEO = new GroupName("geo");

    private final StoreSession session = EmptyStore.session();
    private final Repositories store = new Repositories(session);

    @Test
    void anEditOfTheFundsUnderAWrongClockDoesNotOutlastLaterOnes() {
        store.funds().accept(List.of(grant("100")), TODAY.minusDays(1));
        store.funds().accept(List.of(grant("200")), TODAY.plusYears(6));

        rewind();
        store.funds().accept(List.of(grant("300")), TODAY);

        assertThat(store.funds().read().current()).containsExactly(grant("300"));
    }

    @Test
    void aCapCountsFromTodayUnlessItsFirstDayWasChosen() {
        MemberCap earlier = cap("ada", TODAY.plusDays(9), TODAY.minusDays(1));
        store.caps().add(earlier);
        store.caps().add(cap("ben", WRONG, WRONG));
        store.caps().add(cap("ben", WRONG, WRONG.plusDays(1)));
        store.caps().add(cap("cy", TODAY.plusDays(9), WRONG));

        rewind();

        assertThat(store.caps().all())
                .containsExactly(
                        earlier,
                        cap("ben", TODAY, TODAY),
                        cap("ben", TODAY, TODAY),
                        cap("cy", TODAY.plusDays(9), TODAY));
    }

    @Test
    void aGroupThatTakesAnEarlierNameAfterwardsIsAnother() {
        GroupName earth = new GroupName("earth");
        session.commit(List.of(new RecordType<>("renames", Renames.class)
                .put(new Renames(List.of(new Renames.Rename(GEO, earth, DateRange.startOf(WRONG)))))));

        rewind();

        assertThat(store.renames().read().presentName(GEO, NOW)).isEqualTo(earth);
        assertThat(store.renames().read().presentName(GEO, TODAY.plusDays(1))).isEqualTo(GEO);
    }

    @Test
    void aClustersPriceUnderAWrongClockDoesNotOutlastLaterOnes() {
        store.clusters()
                .save(ClusterRegister.EMPTY
                        .listing("own", Optional.of(Money.of("1")), TODAY.minusDays(9))
                        .listing("own", Optional.of(Money.of("2")), WRONG));

        rewind();
        ClusterRegister register =
                store.clusters().read().listing("own", Optional.of(Money.of("3")), TODAY.plusDays(1));

        assertThat(register.usdPerUnit(ClusterKey.FIRST, TODAY.minusDays(1))).contains(Money.of("1"));
        assertThat(register.usdPerUnit(ClusterKey.FIRST, TODAY)).contains(Money.of("2"));
        assertThat(register.usdPerUnit(ClusterKey.FIRST, WRONG)).contains(Money.of("3"));
    }

    @Test
    void daysThatHaveNotEndedAreMeteredAndDrawnFromFundsAgain() {
        LocalDate past = LocalDate.of(2025, 2, 28);
        ValidMeterRepository metered = new ValidMeterRepository(session);
        session.commit(List.of(metered.marking(
                new ValidMeterRepository.Days(0, 0, false, new TreeSet<>(List.of(past, TODAY, WRONG))))));
        store.fundCheckpoints().save(past, List.of());
        store.fundCheckpoints().save(LocalDate.of(2025, 3, 31), List.of());

        rewind();

        assertThat(metered.read().orElseThrow().days()).containsExactly(past);
        assertThat(store.fundCheckpoints().days()).containsExactly(past);
    }

    @Test
    void aTokenOfAWrongClockDoesNotLastForYears() {
        RecordType<Credential> issued = new RecordType<>("credentials", Credential.class);
        session.commit(List.of(
                issued.put("old", token("old", NOW)), issued.put("new", token("new", DateRange.startOf(WRONG)))));

        rewind();

        assertThat(session.all(issued)).containsOnlyKeys("old");
    }

    private static Credential token(String hash, Instant issued) {
        return new Credential(
                hash, Credential.Kind.TOKEN, new EmailAddress("ada@example.edu"), "", issued, issued.plusSeconds(3600));
    }

    private void rewind() {
        new Rewind(store).to(new AuditEvent(NOW, "ada", "rewind"));
    }

    private static MemberCap cap(String user, LocalDate from, LocalDate set) {
        return new MemberCap(GEO, user, Money.of("50"), from, DateRange.startOf(set), "ada", "why");
    }

    private static FundRow grant(String amount) {
        return FundRow.unrestricted(
                "grant", new GroupName("geo"), Money.of(amount), DateRange.sevenDaysFrom(TODAY), null);
    }
}
