package hpcbudget.tests.stack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import hpcbudget.cli.embedded.FolderBlobs;
import hpcbudget.cli.embedded.SqliteTable;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.LeaseHeldException;
import hpcbudget.core.ledger.AvailableBalance;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.ledger.EntryRepository;
import hpcbudget.core.ledger.LedgerService;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.Store;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.SynthesizedStack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every store must do, tried on SQLite with a folder and on DynamoDB with S3. */
class StoreContractTest {
    private static final RecordType<String> NOTES = new RecordType<>("notes", String.class);
    private static final Duration MINUTE = Duration.ofMinutes(1);

    abstract static class Contract {
        /** A new connection to the same store. */
        abstract Store open(InstantSource clock);

        Store open() {
            return open(InstantSource.system());
        }

        @Test
        void whatIsCommittedIsReadBackInOrderUntilItIsDeleted() {
            try (StoreSession session = open().lease(MINUTE)) {
                session.commit(List.of(
                        NOTES.put("c", "3"), NOTES.put("a", "1"), NOTES.put("b", "zwei €"), NOTES.put("d", "4")));
                session.commit(List.of(NOTES.delete("a")));
            }

            assertThat(open().range(NOTES, "a", "c")).containsExactly(entry("b", "zwei €"), entry("c", "3"));
            assertThat(open().get(NOTES, "a")).isEmpty();
        }

        @Test
        void recordsPastTheLimitsOfAnItemAPageAndATransactionArriveWhole() {
            Map<String, String> notes = new TreeMap<>(Map.of("huge", noise(900_000)));
            IntStream.range(0, 99).forEach(index -> notes.put("large" + index, noise(31_000)));
            IntStream.range(0, 120).forEach(index -> notes.put("small" + index, noise(9)));
            try (StoreSession session = open().lease(MINUTE)) {
                session.commitInPieces(notes.entrySet().stream()
                        .map(note -> NOTES.put(note.getKey(), note.getValue()))
                        .toList());
            }

            assertThat(open().all(NOTES).equals(notes)).isTrue();
        }

        @Test
        void aHolderWhoseLeaseWasTakenOverCanNeitherWriteNorReleaseIt() {
            StoreSession slow = open().lease(MINUTE);
            assertThatThrownBy(() -> open().lease(MINUTE)).isInstanceOf(LeaseHeldException.class);
            StoreSession next = open(InstantSource.offset(InstantSource.system(), Duration.ofMinutes(2)))
                    .lease(MINUTE);

            assertThatThrownBy(() -> slow.commit(List.of(NOTES.put("a", "late"))))
                    .isInstanceOf(LeaseHeldException.class);
            slow.close();
            next.commit(List.of(NOTES.put("b", "in time")));
            assertThat(open().all(NOTES)).containsOnlyKeys("b");
        }

        @Test
        void aStoreFromALaterVersionIsRefused() {
            record Format(int version) {}
            try (StoreSession session = open().lease(MINUTE)) {
                session.commit(List.of(new RecordType<>("format", Format.class).put(new Format(99))));
            }

            assertThatThrownBy(this::open).hasMessageContaining("format 99");
        }

        @Test
        void concurrentTransfersLoseNothingCreateNothingAndOverdrawNobody() {
            DateRange always = new DateRange(LocalDate.MIN, LocalDate.MAX);
            List<AvailableBalance> balance = Stream.of("a", "b", "c")
                    .map(name -> new AvailableBalance(
                            new GroupName(name), new AccountName(name), BalanceUnit.UNITS, always, 100, 0, 1))
                    .toList();
            AtomicInteger made = new AtomicInteger();
            List<Store> stores = Stream.generate(this::open).limit(4).toList();
            stores.stream()
                    .map(store -> CompletableFuture.runAsync(
                            () -> IntStream.range(0, 6).forEach(id -> {
                                // Each id is tried from every thread. Only two of a's four transfers fit its balance.
                                try (StoreSession session = Failsafe.with(RetryPolicy.builder()
                                                .handle(LeaseHeldException.class)
                                                .withDelay(Duration.ofMillis(20))
                                                .withMaxAttempts(3000)
                                                .build())
                                        .get(() -> store.lease(MINUTE))) {
                                    LedgerService books = new LedgerService(
                                            new EntryRepository(session),
                                            new LedgerService.EntryOrigin("t" + id, Instant.EPOCH, "test", "race"));
                                    made.addAndGet(
                                            books.transfer(balance.get(id < 4 ? 0 : 1), balance.get(2), 40)
                                                            .made()
                                                    ? 1
                                                    : 0);
                                } catch (BadInputException refusal) {
                                    assertThat(refusal).hasMessageContaining("has a balance of only");
                                }
                            }),
                            task -> new Thread(task).start()))
                    .toList()
                    .forEach(CompletableFuture::join);

            Entries entries = Repositories.reading(open()).entries().read();
            assertThat(made).hasValue(4);
            assertThat(balance)
                    .extracting(each -> entries.net(each.id(), always))
                    .containsExactly(-80L, -80L, 160L);
        }

        static String noise(int bytes) {
            byte[] random = new byte[bytes];
            ThreadLocalRandom.current().nextBytes(random);
            return Base64.getEncoder().encodeToString(random);
        }
    }

    @Nested
    class OnSqlite extends Contract {
        @TempDir
        private Path folder;

        @Override
        Store open(InstantSource clock) {
            return new JsonStore(new SqliteTable(folder.resolve("a ?odd#name.db")), new FolderBlobs(folder), clock);
        }

        @Test
        void aLargeRecordThatIsReplacedUnreadLeavesNoBlobBehind() throws IOException {
            for (int time = 0; time < 3; time++) {
                try (StoreSession session = open().lease(MINUTE)) {
                    session.commit(List.of(NOTES.put("large", noise(40_000))));
                }
            }

            try (Stream<Path> blobs = Files.list(folder.resolve("store/notes"))) {
                assertThat(blobs).hasSize(1);
            }
        }
    }

    @Nested
    class OnDynamoDb extends Contract {
        @AutoClose
        private final DeployedStack stack = new DeployedStack(SynthesizedStack.withoutSlurm());

        @Override
        Store open(InstantSource clock) {
            return stack.store(clock);
        }
    }
}
