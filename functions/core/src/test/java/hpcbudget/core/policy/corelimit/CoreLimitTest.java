package hpcbudget.core.policy.corelimit;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.Cores;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoreLimitTest {
    private static final DateRange WEEK = DateRange.sevenDaysBefore(LocalDate.of(2025, 3, 10));

    @Test
    void overspendingByHalfCutsFortyTwoCoresToTwentyEight() {
        CoreLimit limit = decide("1000", "1500", CoreLimitRules.DEFAULT, null);

        assertThat(limit.defaultLimit()).isEqualTo(new Cores(42));
        assertThat(limit.limit()).isEqualTo(new Cores(28));
        assertThat(limit.arithmetic())
                .containsExactly(
                        "$1,000.00 a week buys 42 cores at $23.688 each.",
                        "$1,500.00 is over budget, so the limit is 42 × $1,000.00 ÷ $1,500.00 = 28 cores, rounded down.");
    }

    @ParameterizedTest(name = "budget {0} and cost {1} give {2} cores")
    @CsvSource({
        "1000,1000,42",
        "1000,1000.01,41",
        "2000,2200,76",
        "2368.80,-12.5,100",
        "0,5,0",
        "0,0,0",
        "9000000000,9900000000,345399280"
    })
    void theFormulaIsExact(String budget, String cost, long cores) {
        assertThat(decide(budget, cost, CoreLimitRules.DEFAULT, null).limit().count())
                .isEqualTo(cores);
    }

    @Test
    void theFloorProtectsEveryGroupThatHasABudget() {
        CoreLimitRules rules = new CoreLimitRules(new Cores(8), 100, false);

        assertThat(decide("1000", "50000", rules, null).limit().count()).isEqualTo(8);
        assertThat(decide("0", "0", rules, null).limit().count()).isZero();
    }

    @Test
    void aLimitFallsAndRecoversByAtMostItsStepButFollowsANewBudgetAtOnce() {
        CoreLimitRules rules = new CoreLimitRules(Cores.NONE, 25, false);
        CoreLimit full = decide("1000", "0", rules, null);
        CoreLimit cut = decide("1000", "9000", rules, full);
        CoreLimit cutAgain = decide("1000", "9000", rules, cut);

        assertThat(Stream.of(cut, cutAgain, decide("1000", "0", rules, cutAgain), decide("3000", "0", rules, full))
                        .map(limit -> limit.limit().count()))
                .containsExactly(32L, 22L, 32L, 126L);
    }

    @Test
    void aDailyDecisionLooksAtTheSevenDaysBeforeToday() {
        LocalDate thursday = LocalDate.of(2025, 3, 13);

        assertThat(new CoreLimitRules(Cores.NONE, 100, true).window(thursday)).hasToString("2025-03-06 to 2025-03-12");
        assertThat(CoreLimitRules.DEFAULT.window(thursday)).isEqualTo(WEEK);
    }

    private static CoreLimit decide(String budget, String cost, CoreLimitRules rules, CoreLimit lastWeek) {
        return CoreLimit.decide(
                new GroupName("geo"),
                Money.of(budget),
                new CoreLimit.Window(WEEK, Money.of(budget), Money.of(cost)),
                Money.of("23.688"),
                rules,
                lastWeek);
    }
}
