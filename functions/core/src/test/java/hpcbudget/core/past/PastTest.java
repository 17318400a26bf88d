package hpcbudget.core.past;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.charging.JobAttempt;
import hpcbudget.core.charging.Pricing;
import hpcbudget.core.charging.RateCard;
import hpcbudget.core.charging.Resources;
import hpcbudget.core.cost.AccountBill;
import hpcbudget.core.cost.Attribution;
import hpcbudget.core.cost.CostBook;
import hpcbudget.core.cost.CostLine;
import hpcbudget.core.cost.CostRules;
import hpcbudget.core.cost.CostSource;
import hpcbudget.core.cost.Leftover;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Mode;
import hpcbudget.core.group.Roster;
import hpcbudget.core.store.Draft;
import hpcbudget.core.store.Nothing;
import hpcbudget.core.store.Seals;
import hpcbudget.core.store.Session;
import hpcbudget.core.terms.Terms;
import hpcbudget.core.usage.JobBook;
import hpcbudget.core.value.Account;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Money;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PastTest {
    private static final GroupName GEO = new GroupName("geo");
    private static final DateRange SPAN = new DateRange(LocalDate.of(2025, 1, 10), LocalDate.of(2025, 6, 30));
    private static final LocalDate OLD = LocalDate.of(2025, 2, 3);

    private final Session session = new Draft(new Nothing());

    @Test
    void aMonthThatHasBeenSummedUpFollowsALateJobARestatedBillAndANewRoster() {
        job("1");
        bill(new CostLine(OLD, "geo", Money.of("10")), new CostLine(OLD, "bio", Money.of("1")));
        assertThat(figures("geo")).isEqualTo("$10.00 2 [$1.00]");
        assertThat(Seals.read(session)).contains(YearMonth.from(OLD));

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

    private String figures(String... groups) {
        Roster roster = new Roster(Stream.of(groups)
                .map(name -> Group.withoutBudget(new GroupName(name), new Account(name), List.of(), Mode.OBSERVE))
                .toList());
        Past past = Past.read(session, new Attribution(roster, CostRules.DEFAULT), SPAN);
        DateRange year = new DateRange(SPAN.first().withDayOfYear(1), SPAN.last());
        return past.spend().of(GEO, year) + " " + past.usage().units(new Account("geo"), year) + " "
                + past.spend().leftovers(year).stream()
                        .map(Leftover.Amount::cost)
                        .toList();
    }

    private void job(String id) {
        long start = DateRange.startOf(OLD).getEpochSecond();
        new JobBook(session, new Pricing(new RateCard(Terms.fixed(List.of())), 1))
                .record(List.of(new JobAttempt(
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
                        "n1")));
    }

    private void bill(CostLine... lines) {
        new CostBook(CostRules.DEFAULT)
                .refresh(session, new FixedBill(List.of(lines)), SPAN.first(), DateRange.startOf(SPAN.last()));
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
        public boolean metered() {
            return false;
        }

        @Override
        public String key() {
            return "fixed";
        }
    }
}
