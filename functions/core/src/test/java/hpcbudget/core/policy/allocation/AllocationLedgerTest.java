package hpcbudget.core.policy.allocation;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.ledger.EntryRepository;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.job.JobRepository;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.metering.rate.Resources;
import hpcbudget.core.store.EmptyStore;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AllocationLedgerTest {
    private static final LocalDate START = LocalDate.of(2025, 1, 1);
    private static final GroupName GEO = new GroupName("geo");
    private static final AccountName ACCOUNT = new AccountName("geo");

    @Property(tries = 100)
    void theLedgerAgreesWithAPlainDayByDayModelWheneverCyclesRunAndJobsAreReported(@ForAll long seed) {
        Random random = new Random(seed);
        int cores = 1 + random.nextInt(40);
        int length = 1 + random.nextInt(200);
        Allocation allocation = allocation(cores, START.plusDays(length - 1L), null);
        StoreSession session = EmptyStore.session();
        JobRepository book = new JobRepository(session);
        long[] used = new long[length + 60];
        for (int today = random.nextInt(30); today < length + 30; today += random.nextInt(30)) {
            int ranOn = random.nextInt(today + 1);
            long cpus = random.nextInt(cores * 100);
            long start = DateRange.startOf(START.plusDays(ranOn)).getEpochSecond();
            book.record(
                    List.of(new JobAttempt(
                            "",
                            "" + random.nextLong(1L << 50),
                            "1",
                            "geo",
                            "",
                            "",
                            "",
                            "COMPLETED",
                            start,
                            start,
                            start + 36_000,
                            36_000,
                            JobAttempt.UNKNOWN,
                            new Resources(cpus, 0, 0, 1, 0),
                            "")),
                    new JobPricer(new RateCard(RowVersions.fixed(List.of())), 1));
            used[ranOn] += cpus * 10;

            long balance = 0;
            for (int day = 0; day <= today; day++) {
                balance += day == 0 ? 60 * 24L * cores : day < length ? 24L * cores : 0;
                balance = Math.min(balance, 24L * cores * Math.min(91, 4L * Math.max(0, length - day))) - used[day];
            }
            assertThat(cycle(session, today, allocation).balance()).isEqualTo(ServiceUnits.of(balance));
        }
    }

    @Test
    void resizingExtendingAndEndingEarlyLeaveThePastAsItWas() {
        StoreSession session = EmptyStore.session();
        LocalDate end = START.plusDays(19);
        cycle(session, 0, allocation(10, end, null));
        AllocationStatus before = cycle(session, 9, allocation(10, end, null));

        AllocationStatus extendedAndDoubled = cycle(session, 10, allocation(20, end.plusYears(1), null));
        AllocationStatus ended = cycle(session, 11, allocation(20, START.plusDays(5), null));

        assertThat(before.balance()).isEqualTo(ServiceUnits.of(11 * 4 * 240));
        assertThat(extendedAndDoubled.lapsed()).isEqualTo(before.lapsed());
        assertThat(extendedAndDoubled.balance()).isEqualTo(before.balance().plus(ServiceUnits.of(480)));
        assertThat(ended.granted()).isEqualTo(extendedAndDoubled.granted());
        assertThat(ended.balance()).isEqualTo(ServiceUnits.ZERO);
    }

    @Test
    void termsWithADateStartOnItAndARenewalStartsALedgerOfItsOwn() {
        LocalDate end = START.plusDays(364);
        Allocation renewal = new Allocation(
                GEO, new Cores(1), end.plusDays(1), end.plusYears(1), 1, 0, AllocationRules.DEFAULT, null);
        Allocation[] rows = {allocation(10, end, null), allocation(30, end, START.plusDays(3)), renewal};

        assertThat(cycle(EmptyStore.session(), 4, rows).limit()).isEqualTo(ServiceUnits.of(62 * 240 + 2 * 720));
        assertThat(cycle(EmptyStore.session(), 365, rows).limit()).isEqualTo(ServiceUnits.of(60 * 24));
    }

    @Test
    void extendingDatedTermsBringsBackNothingThatHasLapsed() {
        StoreSession session = EmptyStore.session();
        LocalDate end = START.plusDays(99);
        AllocationStatus before =
                cycle(session, 98, allocation(10, end, null), allocation(20, end, START.plusDays(30)));

        assertThat(cycle(session, 99, allocation(10, end, null), allocation(20, end.plusYears(1), START.plusDays(30)))
                        .balance())
                .isEqualTo(before.balance().plus(ServiceUnits.of(480)));
    }

    private static Allocation allocation(int cores, LocalDate end, LocalDate from) {
        return new Allocation(GEO, new Cores(cores), START, end, 1, 0, AllocationRules.DEFAULT, from);
    }

    private static AllocationStatus cycle(StoreSession session, int day, Allocation... rows) {
        LocalDate today = START.plusDays(day);
        DateRange days = new DateRange(START, today);
        RowHistory<Allocation> terms = new Repositories(session).allocations().accept(List.of(rows), today);
        return new AllocationLedger(
                        terms,
                        DailyUsage.of(Repositories.reading(session).usage().read(days), days),
                        new EntryRepository(session).read())
                .through(today, AllocationLedger.current(terms.current(), today).get(GEO), ACCOUNT, line -> {});
    }
}
