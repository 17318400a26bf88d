package hpcbudget.core.group;

import hpcbudget.core.value.Account;
import hpcbudget.core.value.EmailAddress;
import hpcbudget.core.value.GroupName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A group as one row of the budget sheet describes it, with the site's defaults filled in.
 *
 * @param owners who gets its mail
 * @param instanceType the machine whose price sets its core limit, if not the site's
 */
public record Group(
        GroupName name,
        Account account,
        List<EmailAddress> owners,
        Mode mode,
        Budget budget,
        @Nullable String instanceType,
        String costCentre) {
    public boolean enforced() {
        return mode == Mode.ENFORCE;
    }

    public Group withBudget(Budget other) {
        return new Group(name, account, owners, mode, other, instanceType, costCentre);
    }
}
