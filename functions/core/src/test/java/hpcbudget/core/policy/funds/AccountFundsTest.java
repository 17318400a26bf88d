package hpcbudget.core.policy.funds;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.ledger.fund.FundBalance;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;

class AccountFundsTest {
    private static final LocalDate TODAY = LocalDate.of(2025, 3, 1);

    @Test
    void aLongerJobCanCountOnlyOnTheMoneyThatOutlastsIt() {
        assertThat(payable(fund("nsf", 1000, -30, 10), fund("nih", 50, -30, 100)))
                .containsExactly(step(1050, 10), step(50, 100));
    }

    @Test
    void aFundThatFollowsWithNoGapCarriesJobsOnWithNoMoreThanThereIsToday() {
        assertThat(payable(fund("this-year", 100, -30, 10), fund("next-year", 9000, 11, 375)))
                .containsExactly(step(100, 375));
    }

    @Test
    void aDayWithNoMoneyEndsIt() {
        assertThat(payable(fund("old", 100, -30, 10), fund("spent", 0, -30, 50), fund("later", 9000, 12, 375)))
                .containsExactly(step(100, 10));
        assertThat(payable(fund("later", 9000, 1, 375))).isEmpty();
    }

    @Test
    void aBudgetThatRenewsNeverEnds() {
        assertThat(new AccountFunds(TODAY, List.of(fund("budget", 100, -30, 10))).payable(true))
                .containsExactly(new AccountFunds.Payable(Money.of("100"), LocalDate.MAX));
    }

    private static List<AccountFunds.Payable> payable(FundBalance... funds) {
        return new AccountFunds(TODAY, List.of(funds)).payable(false);
    }

    private static AccountFunds.Payable step(int dollars, int days) {
        return new AccountFunds.Payable(Money.of("" + dollars), TODAY.plusDays(days));
    }

    private static FundBalance fund(String name, int dollars, int first, int last) {
        Money amount = Money.of("" + dollars);
        DateRange days = new DateRange(TODAY.plusDays(first), TODAY.plusDays(last));
        return new FundBalance(
                name, "", days, amount, Money.ZERO, Money.ZERO, amount, amount, days.contains(TODAY), null);
    }
}
