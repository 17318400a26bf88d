package hpcbudget.core.policy.funds;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DailyTotals;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.Mode;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.ledger.fund.Fund;
import hpcbudget.core.ledger.fund.FundBalance;
import hpcbudget.core.ledger.fund.FundCheckpoint;
import hpcbudget.core.ledger.fund.FundCheckpoints;
import hpcbudget.core.ledger.fund.FundLedger;
import hpcbudget.core.ledger.fund.FundLine;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.ledger.fund.GroupFunds;
import hpcbudget.core.ledger.fund.MemberCap;
import hpcbudget.core.metering.bill.DayCosts;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.job.JobOwner;
import hpcbudget.core.metering.job.MemberUsage;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.policy.UnitPrice;
import java.time.Instant;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Arbitrary funds, caps, moves, refunds and restated bills. Each seed is one lab's half year, with a cycle after every change. */
class FundPropertyTest {
    private static final LocalDate START = LocalDate.of(2025, 1, 1);
    private static final int DAYS = 180;
    private static final GroupName GEO = new GroupName("geo");
    private static final Group GROUP = Group.withoutBudget(GEO, new AccountName("geo"), List.of(), Mode.ENFORCE);
    private static final AccountName OWN_ACCOUNT = new AccountName("geo-own");
    private static final List<String> USERS = List.of("ana", "ben", "cal");
    private static final UnitPrice PRICE = new UnitPrice(Money.of("0.1"), true);

    @Test
    void everyDollarIsInOnePlaceAndACheckpointChangesNothing() {
        Set<FundLine.Kind> kinds = EnumSet.noneOf(FundLine.Kind.class);
        long daysRead = 0;
        long daysInAll = 0;
        for (long seed = 0; seed < 100; seed++) {
            Lab lab = new Lab(new Random(seed));
            for (LocalDate today = START;
                    today.isBefore(START.plusDays(DAYS));
                    today = today.plusDays(lab.random.nextInt(12))) {
                lab.change(today);
                List<FundLine> lines = new ArrayList<>();
                FundLedger whole = new FundLedger(lab.funds(), new Entries(lab.entries), lines::add)
                        .drawThrough(today, lab.costs(today).of(GROUP, PRICE));
                daysInAll += lab.takeDaysRead();
                FundLedger resumed = lab.cycle(today);
                daysRead += lab.takeDaysRead();

                String place = "seed " + seed + " on " + today;
                checkDollars(lab, whole, lines, today, place);
                assertThat(standing(resumed)).as(place).isEqualTo(standing(whole));
                lines.forEach(line -> kinds.add(line.kind()));
            }
        }

        assertThat(kinds)
                .contains(FundLine.Kind.MOVE, FundLine.Kind.REFUND, FundLine.Kind.LAPSE, FundLine.Kind.ADJUSTMENT);
        assertThat(daysRead).as("the days that cycles read").isLessThan(daysInAll * 3 / 4);
    }

    private static void checkDollars(Lab lab, FundLedger ledger, List<FundLine> lines, LocalDate today, String place) {
        Money billed = Money.sum(lab.bill.headMap(today, true).values().stream());
        Money refunded = Money.sum(lines.stream()
                .filter(line -> line.kind() == FundLine.Kind.REFUND)
                .map(FundLine::amount));
        List<FundBalance> funds = ledger.balances(Money.ZERO);
        assertThat(Money.sum(funds.stream().map(FundBalance::spent))
                        .plus(ledger.unfunded())
                        .plus(refunded))
                .as(place)
                .isEqualTo(billed);

        Map<String, FundRow> rows = lab.rows.stream().collect(toMap(FundRow::name, row -> row));
        for (FundLine line : lines) {
            FundRow row = rows.get(line.fund());
            if (row != null && line.kind().isCost() && line.amount().micros() < 0) {
                assertThat(line.day()).as("%s: %s", place, line).isBetween(row.start(), row.end());
            }
            if (row != null && row.account() == null && line.kind() == FundLine.Kind.SPEND) {
                assertThat(row.coversUser(line.user()))
                        .as("%s: %s", place, line)
                        .isTrue();
            }
        }
    }

    private static List<Object> standing(FundLedger ledger) {
        return List.of(
                ledger.balances(Money.ZERO),
                ledger.unfunded(),
                USERS.stream()
                        .map(user -> List.of(
                                ledger.members().of(user),
                                ledger.allowance(user, null, Money.ZERO),
                                ledger.allowance(user, OWN_ACCOUNT, Money.ZERO)))
                        .toList());
    }

    /** One group's facts, and the checkpoints that its cycles have left. */
    private static final class Lab implements FundCheckpoints, DailyCosts.Owners {
        final Random random;
        final List<FundRow> rows = new ArrayList<>();
        final List<LedgerEntry> entries = new ArrayList<>();
        final NavigableMap<LocalDate, Money> bill = new TreeMap<>();

        private final List<MemberCap> caps = new ArrayList<>();
        private final NavigableMap<LocalDate, MemberUsage> used = new TreeMap<>();
        private final NavigableMap<LocalDate, List<FundCheckpoint>> checkpoints = new TreeMap<>();
        private long daysRead;

        Lab(Random random) {
            this.random = random;
            IntStream.rangeClosed(0, random.nextInt(5)).forEach(index -> rows.add(row("f" + index)));
            START.datesUntil(START.plusDays(DAYS)).forEach(day -> {
                restate(day);
                runJobs(day);
            });
        }

        void change(LocalDate today) {
            LocalDate past = DateRange.later(START, today.minusDays(random.nextInt(random.nextBoolean() ? 10 : DAYS)));
            Instant now = DateRange.startOf(today).plusSeconds(entries.size());
            FundRow fund = pick(rows);
            JobOwner owner = used.get(past).lines().stream()
                    .map(MemberUsage.Line::owner)
                    .findFirst()
                    .orElse(JobOwner.NOBODY);
            List<JobAttempt.Key> none = List.of();
            switch (random.nextInt(12)) {
                case 0 -> restate(past);
                case 1 -> runJobs(past);
                case 2 -> rows.set(rows.indexOf(fund), row(fund.name()));
                case 3 -> rows.add(row("f" + rows.size()));
                case 4 ->
                    caps.add(new MemberCap(
                            GEO, pick(USERS), random.nextInt(3) == 0 ? null : dollars(900), past, now, "pi", "why"));
                case 5 ->
                    enter(
                            now,
                            Money.ZERO,
                            List.of(new LedgerEntry.Cost(GEO, past, owner, dollars(60))),
                            new LedgerEntry.Move("", fund.name(), none),
                            null);
                case 6 ->
                    enter(
                            now,
                            Money.ZERO,
                            List.of(new LedgerEntry.Cost(GEO, past, JobOwner.NOBODY, dollars(300))),
                            new LedgerEntry.Move(
                                    random.nextBoolean()
                                            ? FundRow.UNFUNDED
                                            : pick(rows).name(),
                                    fund.name(),
                                    none),
                            null);
                case 7 ->
                    enter(now, dollars(60), List.of(new LedgerEntry.Cost(GEO, past, owner, dollars(60))), null, null);
                case 8 -> enter(now, dollars(400).minus(Money.of("100")), List.of(), null, fund.name());
                default -> {}
            }
        }

        FundLedger cycle(LocalDate today) {
            SiteDraw draw = new SiteDraw(this, costs(today), new Entries(entries));
            FundLedger ledger = draw.add(GROUP, funds(), PRICE);
            draw.drawThrough(today, today.minusDays(3));
            return ledger;
        }

        GroupFunds funds() {
            return new GroupFunds(GEO, rows.stream().map(Fund::of).toList(), caps, START);
        }

        /** Every day costs what the bill says, so that the sum is known. */
        DailyCosts costs(LocalDate today) {
            DateRange span = new DateRange(START, today);
            Spend spend = new Spend(span);
            DailyUsage usage = new DailyUsage(span);
            bill.forEach((day, amount) -> spend.charge(GEO, day, amount));
            used.forEach((day, own) -> usage.addUnits(own.lines().stream()
                    .map(line -> new DailyTotals.Series<>(
                            "geo", day, new long[] {line.units().micros()}))
                    .toList()));
            return new DailyCosts(
                    spend, usage, today, new Departments(List.of(), new GroupDirectory(List.of(GROUP)), today), this);
        }

        long takeDaysRead() {
            long days = daysRead;
            daysRead = 0;
            return days;
        }

        @Override
        public SortedMap<LocalDate, MemberUsage> used(DateRange days) {
            daysRead += days.length();
            return used.subMap(days.first(), true, days.last(), true);
        }

        @Override
        public Optional<DayCosts> metered(LocalDate day) {
            return Optional.empty();
        }

        @Override
        public ClusterRegister clusters() {
            return ClusterRegister.EMPTY;
        }

        @Override
        public String rules() {
            return "";
        }

        @Override
        public List<LocalDate> days() {
            return List.copyOf(checkpoints.keySet());
        }

        @Override
        public List<FundCheckpoint> on(LocalDate day) {
            return checkpoints.get(day);
        }

        @Override
        public void save(LocalDate day, List<FundCheckpoint> groups) {
            checkpoints.keySet().removeIf(other -> YearMonth.from(other).equals(YearMonth.from(day)));
            checkpoints.put(day, groups);
        }

        private void enter(Instant at, Money posted, List<LedgerEntry.Cost> costs, LedgerEntry.Move move, String fund) {
            entries.add(new LedgerEntry(
                    "e" + entries.size(),
                    at,
                    "admin",
                    "why",
                    "",
                    List.of(new LedgerEntry.Posting(GEO, BalanceUnit.USD, posted.micros())),
                    List.of(),
                    costs,
                    move,
                    fund));
        }

        /** Some days are credits. */
        private void restate(LocalDate day) {
            bill.put(day, dollars(110).minus(Money.of("10")));
        }

        private void runJobs(LocalDate day) {
            used.put(
                    day,
                    new MemberUsage(
                            0,
                            USERS.stream()
                                    .filter(user -> random.nextBoolean())
                                    .map(user -> new MemberUsage.Line(
                                            "geo",
                                            new JobOwner(
                                                    random.nextInt(4) == 0 ? OWN_ACCOUNT.name() : "geo",
                                                    user,
                                                    pick(List.of("cpu", "gpu"))),
                                            ClusterKey.FIRST,
                                            new ServiceUnits(1 + random.nextInt(500_000_000)),
                                            1))
                                    .toList()));
        }

        private FundRow row(String name) {
            LocalDate first = START.plusDays(random.nextInt(DAYS / 2));
            return new FundRow(
                    name,
                    GEO,
                    dollars(4000),
                    first,
                    first.plusDays(random.nextInt(DAYS)),
                    "",
                    random.nextInt(5) == 0 ? OWN_ACCOUNT : null,
                    random.nextInt(4) == 0 ? List.of(pick(USERS)) : List.of(),
                    random.nextInt(4) == 0 ? List.of("gpu") : List.of(),
                    random.nextInt(3) == 0 ? dollars(600) : null,
                    random.nextInt(3) == 0 ? random.nextInt(30) : null);
        }

        private Money dollars(int most) {
            return new Money(random.nextLong(most * 1_000_000L));
        }

        private <T> T pick(List<T> choices) {
            return choices.get(random.nextInt(choices.size()));
        }
    }
}
