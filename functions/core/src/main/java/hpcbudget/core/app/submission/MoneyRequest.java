package hpcbudget.core.app.submission;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.ledger.BalanceUnit;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A member's request to the group's owners for a higher cap, or an owner's to the centre for more for the group.
 *
 * @param account the group's, by which the request follows it if it is renamed
 * @param user the member's user name, or empty if the request is to the centre
 */
public record MoneyRequest(
        String id,
        GroupName group,
        AccountName account,
        EmailAddress by,
        String user,
        BigDecimal amount,
        BalanceUnit unit,
        String reason,
        Instant at,
        @Nullable Decision decision) {
    public record Decision(boolean accepted, EmailAddress by, String reason, Instant at) {}

    public boolean toCentre() {
        return user.isEmpty();
    }

    public boolean open() {
        return decision == null;
    }

    /** Under the name that its group has now. */
    public MoneyRequest in(GroupName renamed) {
        return new MoneyRequest(id, renamed, account, by, user, amount, unit, reason, at, decision);
    }

    public MoneyRequest with(Decision made) {
        return new MoneyRequest(id, group, account, by, user, amount, unit, reason, at, made);
    }

    /** For example "$200.00 more for ada in geo". */
    public String wish() {
        return (unit == BalanceUnit.USD ? Money.of(amount).toString() : ServiceUnits.of(amount) + " units")
                + " more for " + (toCentre() ? "" : user + " in ") + group;
    }
}
