package hpcbudget.core.policy.allocation;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.ledger.AvailableBalance;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.policy.PolicyStatus;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * Where an allocation stands.
 *
 * @param granted the opening grant and the daily ones
 * @param posted what entries have added
 */
public record AllocationStatus(
        Allocation terms,
        LocalDate day,
        ServiceUnits granted,
        ServiceUnits lapsed,
        ServiceUnits posted,
        ServiceUnits usage)
        implements PolicyStatus {
    @Override
    public GroupName group() {
        return terms.group();
    }

    public ServiceUnits limit() {
        return granted.minus(lapsed).plus(posted);
    }

    public ServiceUnits balance() {
        return limit().minus(usage);
    }

    public boolean active() {
        return terms.term().contains(day);
    }

    public ServiceUnits maxBalance() {
        return active() ? terms.maxBalance(day) : ServiceUnits.ZERO;
    }

    public long storageGb() {
        return active() ? terms.storageGb() : 0;
    }

    @Override
    public Optional<AvailableBalance> openBalance(AccountName account) {
        return active()
                ? Optional.of(new AvailableBalance(
                        group(),
                        account,
                        BalanceUnit.UNITS,
                        terms.term(),
                        balance().micros(),
                        posted.micros(),
                        ServiceUnits.ONE.micros()))
                : Optional.empty();
    }

    @Override
    public Optional<String> concern() {
        return balance().micros() <= 0 ? Optional.of("Its allocation has nothing left") : Optional.empty();
    }

    @Override
    public List<String> arithmetic() {
        return List.of(
                terms.cores() + " from " + terms.start() + " to " + terms.end() + " earn " + terms.perDay()
                        + " units a day.",
                granted + " granted, less " + lapsed + " lapsed"
                        + (posted.micros() == 0 ? "" : ", with " + posted + " in entries") + ", make a limit of "
                        + limit() + ".",
                "Less " + usage + " used, the balance is " + balance() + ".");
    }

    @Override
    public String summary() {
        return balance() + " units left";
    }
}
