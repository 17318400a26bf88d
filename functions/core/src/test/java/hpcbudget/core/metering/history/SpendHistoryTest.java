package hpcbudget.core.metering.history;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.Mode;
import hpcbudget.core.metering.ValidSummaryRepository;
import hpcbudget.core.metering.bill.AccountBill;
import hpcbudget.core.metering.bill.Attribution;
import hpcbudget.core.metering.bill.BillRepository;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.bill.CostRules;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.metering.bill.UnallocatedCost;
import hpcbudget.core.metering.job.JobRepository;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.metering.rate.Resources;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.EmptyStore;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SpendHistoryTest {
    private static final GroupName GEO = new GroupName("geo");
    private static final DateRange SPAN = new DateRange(LocalDate.of(2025, 1, 10), LocalDate.of(2025, 6, 30));
    private static final LocalDate OLD = LocalDate.of(2025, 2, 3);

    private final StoreSession session = new DryRunSession(new EmptyStore());

    @Test
    void aMonthThatHasBeenSummedUpFollowsALateJobARestatedBillAndANewRoster() {
        job("1");
        bill(new CostLine(OLD, "geo", Money.of("10")), new CostLine(OLD, "bio", Money.of("1")));
        assertThat(figures("geo")).isEqualTo("$10.00 2 [$1.00]");
        assertThat(new ValidSummaryRepository(session).read()).contains(YearMonth.from(OLD));

        job("2");
        assertThat(figures("geo")).isEqualTo("$10.00 4 [$1.00]");
        bill(new CostLine(OLD, "geo", Money.of("12")), new CostLine(OLD, "bio", Money.of("1")));
        assertThat(figures("geo")).isEqualTo("$12.00 4 [$1.00]");
        assertThat(figures("geo", "bio")).isEqualTo("$12.00 4 []");
    }

    @Test
    void theDaysOfAMonthThatLieBeforeTheSpanDoNotCount() {
        bill(
                new CostLine(SPAN.first().minusDays(1), "geo", Money.of("5")),
                new CostLine(SPAN.first(), "geo", Money.of("7")));

        assertThat(figures("geo")).isEqualTo("$7.00 0 []");
    }

    @Test
    void aGroupThatComesOrGoesOutdatesOnlyTheMonthsInWhichItHasSomething() {
        bill(new CostLine(OLD, "geo", Money.of("10")), new CostLine(OLD, "Bio", Money.of("1")));
        figures("geo");

        assertThat(figures("geo", "bio")).isEqualTo("$10.00 0 []");
        assertThat(session.all(new RecordType<>("digests", MonthlySummary.class)))
                .allSatisfy((month, summary) ->
                        assertThat(summary.basis().contains("bio")).as(month).isEqualTo(month.equals("2025-02")));
        assertThat(figures("bio")).isEqualTo("$0.00 0 [$10.00]");
    }

    private String figures(String... groups) {
        GroupDirectory directory = new GroupDirectory(Stream.of(groups)
                .map(name -> Group.withoutBudget(new GroupName(name), new AccountName(name), List.of(), Mode.OBSERVE))
                .toList());
        SpendHistory past =
                new SpendHistoryRepository(session).read(new Attribution(directory, CostRules.DEFAULT, false), SPAN);
        DateRange year = new DateRange(SPAN.first().withDayOfYear(1), SPAN.last());
        return past.spend().of(GEO, year) + " " + past.usage().units(new AccountName("geo"), year) + " "
                + past.spend().unallocated(year).stream()
                        .map(UnallocatedCost.Amount::cost)
                        .toList();
    }

    private void job(String id) {
        long start = DateRange.startOf(OLD).getEpochSecond();
        new JobRepository(session)
                .record(
                        List.of(new JobAttempt(
                                "lab",
                                id,
                                id,
                                "geo",
                                "lee",
                                "main",
                                "",
                                "COMPLETED",
                                start,
                                start,
                                start + 3600,
                                3600,
                                3600,
                                new Resources(2, 0, 0, 1, 2),
                                "n1")),
                        new JobPricer(new RateCard(RowVersions.fixed(List.of())), 1));
    }

    private void bill(CostLine... lines) {
        new BillRepository(session, CostRules.DEFAULT)
                .refresh(new FixedBill(List.of(lines)), SPAN.first(), DateRange.startOf(SPAN.last()));
    }

    private record FixedBill(List<CostLine> lines) implements CostSource {
        @Override
        public List<CostLine> read(DateRange days) {
            return lines;
        }

        @Override
        public AccountBill wholeAccount(DateRange days) {
            throw new AssertionError("it is not needed");
        }

        @Override
        public boolean billedPerRequest() {
            return false;
        }

        @Override
        public String key() {
            return "fixed";
        }
    }
}
