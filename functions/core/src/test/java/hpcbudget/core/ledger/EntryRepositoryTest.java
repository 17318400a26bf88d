package hpcbudget.core.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Renames;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.RenameRepository;
import hpcbudget.core.metering.job.JobOwner;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.store.EmptyStore;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EntryRepositoryTest {
    private static final LocalDate FIRST = LocalDate.of(2025, 1, 1);
    private static final List<GroupName> GROUPS =
            Stream.of("geo", "bio", "earth").map(GroupName::new).toList();

    /** Counts the reads of every entry, and can crash at a commit. */
    private static final class Watched implements StoreSession {
        private final StoreSession store = EmptyStore.session();
        int wholeReads;
        int commitsLeft = Integer.MAX_VALUE;

        @Override
        public <T> Optional<T> get(RecordType<T> collection, String key) {
            return store.get(collection, key);
        }

        @Override
        public <T> SortedMap<String, T> range(RecordType<T> collection, String firstKey, String lastKey) {
            wholeReads += collection.name().equals("entries") ? 1 : 0;
            return store.range(collection, firstKey, lastKey);
        }

        @Override
        public void commit(List<Write> writes) {
            if (commitsLeft-- == 0) {
                throw new UnavailableException("crash");
            }
            store.commit(writes);
        }

        @Override
        public void close() {}
    }

    private final Watched session = new Watched();
    private final EntryRepository entries = new EntryRepository(session);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aCycleGetsTheSameAnswersDespiteBackdatedEntriesRenamesWrongClocksAndCrashes(int seed) {
        Random random = new Random(seed);
        for (LocalDate today = FIRST; today.getYear() == 2025; today = today.plusDays(random.nextInt(6))) {
            for (int count = random.nextInt(12); count > 0; count--) {
                LocalDate day = today.minusDays(random.nextInt(4) == 0 ? random.nextInt(120) - 20 : 0);
                entries.add(entry(
                        "e" + random.nextLong(),
                        GROUPS.get(random.nextInt(2)),
                        day,
                        day.minusDays(random.nextInt(60)),
                        random.nextInt(200) - 100));
            }
            if (random.nextInt(20) == 0) {
                entries.rewindTo(DateRange.startOf(today));
            }
            if (random.nextInt(40) == 0) {
                session.commit(List.of(new RecordType<>("renames", Renames.class)
                        .put(new RenameRepository(session)
                                .read()
                                .with(List.of(
                                        new Renames.Rename(GROUPS.get(0), GROUPS.get(2), DateRange.startOf(today)))))));
            }
            session.commitsLeft = random.nextInt(3);
            try {
                entries.readForCycle(today);
            } catch (UnavailableException crash) {
                assertThat(session.commitsLeft).isNegative();
            }
            session.commitsLeft = Integer.MAX_VALUE;

            Entries whole = entries.read();
            Entries cycle = entries.readForCycle(today);
            LocalDate day = today.minusDays(random.nextInt(90));
            assertThat(cycle.refunded(attemptOf(day))).isEqualTo(whole.refunded(attemptOf(day)));
            for (BalanceId balance : GROUPS.stream().map(BalanceId::dollars).toList()) {
                assertThat(cycle.net(balance, new DateRange(day, today)))
                        .isEqualTo(whole.net(balance, new DateRange(day, today)));
                assertThat(cycle.checksum(balance, day)).isEqualTo(whole.checksum(balance, day));
                assertThat(cycle.from(balance, day))
                        .isSubsetOf(whole.of(balance))
                        .containsAll(whole.of(balance).stream()
                                .filter(line -> !line.entry().days().last().isBefore(day))
                                .toList());
            }
        }
    }

    @Test
    void earlierEntriesAreReadOnlyWhenTheirOwnDaysAreAskedFor() {
        BalanceId geo = BalanceId.dollars(GROUPS.get(0));
        LocalDate today = FIRST.plusMonths(6);
        entries.add(entry("old", GROUPS.get(0), FIRST, FIRST, 5));
        entries.readForCycle(today);
        entries.add(entry("new", GROUPS.get(0), today, today, 7));
        session.wholeReads = 0;

        Entries cycle = entries.readForCycle(today.plusDays(1));

        assertThat(cycle.net(geo, new DateRange(FIRST, today))).isEqualTo(12);
        assertThat(cycle.checksum(geo, today)).isNotEqualTo(cycle.checksum(geo, today.minusDays(1)));
        assertThat(cycle.from(geo, today.minusDays(14))).hasSize(1);
        assertThat(cycle.refunded(attemptOf(today.minusDays(60)))).isFalse();
        assertThat(session.wholeReads).isZero();
        assertThat(cycle.from(geo, FIRST)).hasSize(2);
        assertThat(session.wholeReads).isOne();
    }

    private static JobAttempt.Key attemptOf(LocalDate day) {
        return new JobAttempt.Key("1", DateRange.startOf(day).getEpochSecond());
    }

    private static LedgerEntry entry(String id, GroupName group, LocalDate day, LocalDate ofCost, long micros) {
        return new LedgerEntry(
                id,
                DateRange.startOf(day),
                "admin",
                "why",
                "refund",
                List.of(new LedgerEntry.Posting(group, BalanceUnit.USD, micros)),
                List.of(attemptOf(ofCost)),
                List.of(new LedgerEntry.Cost(group, ofCost, JobOwner.NOBODY, new Money(micros))),
                null,
                null);
    }
}
