package hpcbudget.core.metering.job;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterId;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.rate.AccountTotals;
import hpcbudget.core.metering.rate.ChargingRules;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.metering.rate.Resources;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.store.EmptyStore;
import hpcbudget.core.store.StoreReader;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class JobRepositoryTest {
    private static final LocalDate DAY = LocalDate.of(2025, 3, 3);
    private static final long MIDNIGHT = DateRange.startOf(DAY).getEpochSecond();
    private static final long HOUR = 3600;
    private static final DateRange ALWAYS = new DateRange(DAY.minusYears(1), DAY.plusYears(1));

    @Test
    void usageBelongsToTheDayOnWhichItRanAtThatDaysRate() {
        StoreSession session = EmptyStore.session();
        book(session, DAY, type(1, null), type(3, DAY.plusDays(1)))
                .record(List.of(job(1, "COMPLETED", 0, 20 * HOUR, 10 * HOUR)));

        assertThat(unitsByDay(session)).containsExactly(entry(DAY, "4"), entry(DAY.plusDays(1), "18"));
    }

    @Test
    void anUndatedChangeOfRateDoesNotReachAJobThatIsReportedLate() {
        StoreSession session = EmptyStore.session();
        book(session, DAY, type(1, null));
        book(session, DAY.plusDays(1), type(3, null)).record(List.of(job(1, "COMPLETED", 0, 20 * HOUR, 10 * HOUR)));

        assertThat(unitsByDay(session)).containsExactly(entry(DAY, "4"), entry(DAY.plusDays(1), "18"));
    }

    @Test
    void aStartThatIsRewrittenAfterBootingReplacesTheRowAndAReusedIdDoesNot() {
        StoreSession session = EmptyStore.session();
        Book book = book(session, DAY, type(1, null));
        book.record(List.of(job(1, "RUNNING", 0, 0, 2 * HOUR)));
        book.record(List.of(job(1, "RUNNING", 0, 2 * HOUR, HOUR), job(1, "COMPLETED", 5 * HOUR, 5 * HOUR, 4 * HOUR)));
        book.record(List.of(job(1, "RUNNING", 5 * HOUR, 5 * HOUR, HOUR)));

        assertThat(unitsByDay(session)).containsExactly(entry(DAY, "5"));
    }

    @Test
    void aJobWithNoRateIsKeptAndChargedOnceThereIsOne() {
        StoreSession session = EmptyStore.session();
        NodeType other = new NodeType(
                "other",
                List.of("other"),
                List.of(),
                1,
                0,
                0,
                ServiceUnits.of(1),
                false,
                ChargingRules.PLAIN,
                null,
                null);
        Book before = book(session, DAY, other);
        before.record(List.of(job(1, "COMPLETED", 0, 0, HOUR)));

        assertThat(before.priceWhatHadNoRate()).containsExactly("main");
        assertThat(book(session, DAY.plusDays(9), other, type(7, null)).priceWhatHadNoRate())
                .isEmpty();
        assertThat(unitsByDay(session)).containsExactly(entry(DAY, "7"));
    }

    @Test
    void eachUsersDayIsBroughtUpToDateWithoutOpeningItsJobs() {
        StoreSession session = EmptyStore.session();
        JobPricer pricing = new JobPricer(new RateCard(RowVersions.fixed(List.of(type(3, null)))), 1);
        new JobRepository(session).record(List.of(job(1, "RUNNING", 0, 0, HOUR)), pricing);
        new Repositories(session).memberUsage().read(ALWAYS);

        Repositories cycle = new Repositories(session);
        cycle.jobs().record(List.of(job(1, "COMPLETED", 0, 0, 2 * HOUR), job(2, "RUNNING", 0, 0, HOUR)), pricing);
        session.commit(List.of(JobShardRepository.JOBS.delete(DAY.toString())));

        assertThat(cycle.memberUsage().read(ALWAYS).get(DAY).lines())
                .extracting(MemberUsage.Line::units)
                .containsExactly(ServiceUnits.of(9));
    }

    @Test
    void beforeTheFirstRateStartsAUnitIsACoreHour() {
        StoreSession session = EmptyStore.session();
        book(session, DAY, type(9, DAY.plusDays(5))).record(List.of(job(1, "COMPLETED", 0, 0, HOUR)));

        assertThat(unitsByDay(session)).containsExactly(entry(DAY, "4"));
    }

    @Property(tries = 200)
    void totalsDependNeitherOnTheOrderNorOnTheRepetitionOfRows(@ForAll long seed) {
        Random random = new Random(seed);
        List<JobAttempt> finished = IntStream.range(0, 20)
                .mapToObj(id -> job(
                        id % 7,
                        "COMPLETED",
                        id * HOUR * 5,
                        id * HOUR * 5 + random.nextInt(9999),
                        random.nextInt(300_000)))
                .toList();
        List<JobAttempt> rows = new ArrayList<>(finished);
        finished.forEach(job -> rows.add(
                random.nextBoolean()
                        ? job
                        : job(
                                Integer.parseInt(job.id()),
                                "RUNNING",
                                job.submit() - MIDNIGHT,
                                job.start() - MIDNIGHT,
                                random.nextInt(400_000))));
        Collections.shuffle(rows, random);
        StoreSession once = EmptyStore.session();
        book(once, DAY, type(3, null)).record(finished);
        StoreSession inPieces = EmptyStore.session();
        Book book = book(inPieces, DAY, type(3, null));
        int cut = random.nextInt(rows.size());
        List.of(rows.subList(0, cut), rows.subList(cut / 2, rows.size()), rows.subList(0, cut))
                .forEach(book::record);
        JobPricer pricing = new JobPricer(new RateCard(RowVersions.fixed(List.of(type(3, null)))), 1);
        AccountTotals tally = new AccountTotals(row -> pricing.total(row, DAY));
        rows.forEach(tally::add);

        assertThat(Repositories.reading(inPieces).usage().read(ALWAYS))
                .containsExactlyInAnyOrderElementsOf(
                        Repositories.reading(once).usage().read(ALWAYS));
        assertThat(tally.byAccount().get("geo").units())
                .isEqualTo(UsageLine.total(Repositories.reading(once).usage().read(ALWAYS))
                        .units());
    }

    @Test
    void aLongJobDoesNotMakeEachReadRewriteTheJobsThatHaveEnded() {
        StoreSession session = EmptyStore.session();
        Book book = book(session, DAY, type(1, null));
        book.record(busyMorning("COMPLETED"));
        book.record(List.of(job(0, "RUNNING", 0, 0, HOUR)));
        JobDay closed = session.get(JobShardRepository.JOBS, DAY + "/1").orElseThrow();

        book.record(List.of(job(0, "RUNNING", 0, 0, 2 * HOUR), job(9999, "COMPLETED", 0, 5 * HOUR, HOUR)));

        assertThat(session.get(JobShardRepository.JOBS, DAY + "/1")).containsSame(closed);
        assertThat(new JobShardRepository(session).read(new JobShard(DAY, 0))).hasSize(2);
        assertThat(Repositories.reading(session).jobs().day(DAY).jobs()).hasSize(JobShardRepository.SMALLEST_BATCH + 2);
    }

    @Test
    void theLongestJobIsOneCommitEvenWhileAPartCloses() {
        StoreSession session = EmptyStore.session();
        Book book = book(session, DAY, type(1, null));
        long lateOnSunday = 7 * 24 * HOUR - 1;
        book.record(IntStream.rangeClosed(1, JobShardRepository.SMALLEST_BATCH)
                .mapToObj(id -> job(id, "COMPLETED", lateOnSunday, lateOnSunday, 0))
                .toList());

        book.record(List.of(job(0, "COMPLETED", lateOnSunday, lateOnSunday, JobAttempt.MAX_SECONDS)));

        assertThat(session.all(JobShardRepository.JOBS)).hasSize(2);
        assertThat(Repositories.reading(session).usage().read(new DateRange(DAY, DAY.plusYears(2))))
                .hasSize(601);
    }

    @Test
    void jobsInAClosedPartAreStillPricedLaterAndFoundForRefunds() {
        StoreSession session = EmptyStore.session();
        NodeType other = new NodeType(
                "other",
                List.of("other"),
                List.of(),
                1,
                0,
                0,
                ServiceUnits.of(1),
                false,
                ChargingRules.PLAIN,
                null,
                null);
        Book before = book(session, DAY, other);
        before.record(busyMorning("NODE_FAIL"));
        before.record(List.of(job(0, "RUNNING", 0, 0, HOUR)));

        assertThat(session.all(JobShardRepository.JOBS)).hasSize(2);
        assertThat(book(session, DAY.plusDays(9), other, type(1, null)).priceWhatHadNoRate())
                .isEmpty();
        assertThat(unitsByDay(session)).containsExactly(entry(DAY, "2,001"));
        assertThat(session.days(JobShardRepository.NODE_FAILURES, new DateRange(DAY, DAY)).values().stream()
                        .flatMap(file -> file.jobs().stream()))
                .hasSize(JobShardRepository.SMALLEST_BATCH)
                .allMatch(job -> job.total().priced());
    }

    @Property(tries = 10)
    void aBusyDayHoldsEachAttemptOnceHoweverItsRowsAreRepeatedOrCorrected(@ForAll long seed) {
        Random random = new Random(seed);
        StoreSession inPieces = EmptyStore.session();
        Book book = book(inPieces, DAY, type(3, null));
        Map<Integer, JobAttempt> truth = new TreeMap<>();
        for (int read = 0; read < 8; read++) {
            Map<Integer, JobAttempt> rows = new TreeMap<>();
            random.ints(2500, 0, 12_000)
                    .forEach(id -> rows.put(
                            id,
                            job(
                                    id,
                                    random.nextInt(9) == 0 ? "RUNNING" : "COMPLETED",
                                    id,
                                    id,
                                    random.nextInt(200_000))));
            book.record(List.copyOf(rows.values()));
            rows.forEach((id, row) ->
                    truth.merge(id, row, (known, next) -> known.finished() && !next.finished() ? known : next));
        }
        StoreSession once = EmptyStore.session();
        book(once, DAY, type(3, null)).record(List.copyOf(truth.values()));
        DateRange secondDay = new DateRange(DAY.plusDays(1), DAY.plusDays(1));

        assertThat(inPieces.all(JobShardRepository.JOBS)).hasSizeGreaterThan(2);
        assertThat(Repositories.reading(inPieces).jobs().day(DAY).jobs()).hasSize(truth.size());
        assertThat(visited(inPieces, secondDay)).isNotEmpty().isEqualTo(visited(once, secondDay));
        assertThat(Repositories.reading(inPieces).usage().read(ALWAYS))
                .containsExactlyInAnyOrderElementsOf(
                        Repositories.reading(once).usage().read(ALWAYS));
    }

    @Test
    void aLongGapIsCaughtUpInBoundedPiecesOverSeveralCycles() {
        StoreSession session = EmptyStore.session();
        List<JobAttempt> all = IntStream.range(0, 30)
                .mapToObj(day -> job(day, "COMPLETED", day * HOUR * 24, day * HOUR * 24, HOUR))
                .toList();
        JobCollector collector = book(session, DAY, type(1, null)).collector(slurm(all, 2));
        AtomicInteger reads = new AtomicInteger();

        long unfinished = Stream.generate(() -> collector.collect(
                        new ClusterId("lab"),
                        DAY,
                        DateRange.startOf(DAY.plusDays(31)),
                        () -> reads.incrementAndGet() % 4 != 0))
                .limit(100)
                .takeWhile(done -> !done)
                .count();

        assertThat(unfinished).isBetween(2L, 99L);
        assertThat(UsageLine.total(Repositories.reading(session).usage().read(ALWAYS))
                        .units())
                .isEqualTo(ServiceUnits.of(30));
    }

    @Test
    void aJobThatReachesSlurmdbdJustAfterALongOutageIsStillRecorded() {
        StoreSession session = EmptyStore.session();
        List<JobAttempt> arrived = new ArrayList<>();
        JobCollector collector = book(session, DAY, type(1, null)).collector(slurm(arrived, 9));
        collector.collect(new ClusterId("lab"), DAY, Instant.ofEpochSecond(MIDNIGHT + HOUR), () -> true);
        collector.collect(new ClusterId("lab"), DAY, Instant.ofEpochSecond(MIDNIGHT + 20 * HOUR), () -> true);

        arrived.add(job(1, "COMPLETED", 2 * HOUR, 2 * HOUR, HOUR));
        collector.collect(new ClusterId("lab"), DAY, Instant.ofEpochSecond(MIDNIGHT + 21 * HOUR), () -> true);

        assertThat(unitsByDay(session)).containsExactly(entry(DAY, "1"));
    }

    @Test
    void anIdDoesNotFindTheTasksOfAnEarlierArrayThatHadIt() {
        StoreSession session = EmptyStore.session();
        JobAttempt later = job(5, "5_1", "COMPLETED", 9 * HOUR, 9 * HOUR, HOUR);
        JobAttempt lastToStart = job(8, "5_2", "COMPLETED", 9 * HOUR, 12 * HOUR, HOUR);
        book(session, DAY, type(1, null)).record(List.of(job(6, "5_3", "COMPLETED", 0, 0, HOUR), later, lastToStart));

        assertThat(JobSearch.byId(new JobRepository(session), "5", ALWAYS))
                .extracting(ChargedJob::attempt)
                .containsExactly(later, lastToStart);
    }

    private static JobSource slurm(List<JobAttempt> all, int mostAtATime) {
        return new JobSource() {
            @Override
            public Optional<List<JobAttempt>> read(Instant from, Optional<Instant> to, Consumer<SetAsideJob> setAside) {
                return Optional.of(all.stream()
                                .filter(job -> job.end() >= from.getEpochSecond()
                                        && job.start() < to.orElse(Instant.MAX).getEpochSecond())
                                .toList())
                        .filter(rows -> rows.size() <= mostAtATime);
            }

            @Override
            public boolean isDump() {
                return false;
            }
        };
    }

    private static List<JobAttempt> busyMorning(String state) {
        return IntStream.rangeClosed(1, JobShardRepository.SMALLEST_BATCH)
                .mapToObj(id -> job(id, state, id, id, HOUR))
                .toList();
    }

    private static List<ChargedJob> visited(StoreReader records, DateRange days) {
        List<ChargedJob> jobs = new ArrayList<>();
        Repositories.reading(records).jobs().visit(days, jobs::add);
        jobs.sort(comparingLong(job -> job.attempt().submit()));
        return jobs;
    }

    /** The repository, with the rates that it prices by. */
    private record Book(JobRepository jobs, JobPricer pricing) {
        void record(List<JobAttempt> rows) {
            jobs.record(rows, pricing);
        }

        SortedSet<String> priceWhatHadNoRate() {
            return jobs.priceWhatHadNoRate(pricing);
        }

        JobCollector collector(JobSource source) {
            return new JobCollector(source, pricing, jobs);
        }
    }

    private static Book book(StoreSession session, LocalDate today, NodeType... rates) {
        return new Book(
                new JobRepository(session),
                new JobPricer(RateCard.of(new Repositories(session).rates().accept(List.of(rates), today)), 1));
    }

    private static NodeType type(long perHour, LocalDate from) {
        return new NodeType(
                "main",
                List.of("main"),
                List.of(),
                4,
                0,
                0,
                ServiceUnits.of(perHour),
                false,
                ChargingRules.PLAIN,
                from,
                null);
    }

    private static JobAttempt job(int id, String state, long submit, long start, long elapsed) {
        return job(id, "" + id, state, submit, start, elapsed);
    }

    private static JobAttempt job(int rawId, String id, String state, long submit, long start, long elapsed) {
        return new JobAttempt(
                "lab",
                "" + rawId,
                id,
                "geo",
                "lee",
                "main",
                "normal",
                state,
                MIDNIGHT + submit,
                MIDNIGHT + start,
                state.equals("RUNNING") ? JobAttempt.UNKNOWN : MIDNIGHT + start + elapsed,
                elapsed,
                JobAttempt.UNKNOWN,
                new Resources(4, 0, 0, 1, 4),
                "n1");
    }

    private static Map<LocalDate, String> unitsByDay(StoreReader records) {
        return Repositories.reading(records).usage().read(ALWAYS).stream()
                .collect(toMap(
                        UsageLine::day,
                        line -> line.use().units().toString(),
                        (one, other) -> one + other,
                        TreeMap::new));
    }
}
