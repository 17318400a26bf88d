package hpcbudget.core.group;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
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
        AccountName account,
        List<EmailAddress> owners,
        Mode mode,
        Budget budget,
        PolicyType policy,
        @Nullable String instanceType,
        String costCentre) {
    /** A group that has an allocation and no money budget. */
    public static Group withoutBudget(GroupName name, AccountName account, List<EmailAddress> owners, Mode mode) {
        return new Group(name, account, owners, mode, Budget.NONE, PolicyType.NONE, null, "");
    }

    public boolean enforced() {
        return mode == Mode.ENFORCE;
    }

    public Group with(Budget other, PolicyType how) {
        return new Group(name, account, owners, mode, other, how, instanceType, costCentre);
    }

    public Group observed() {
        return new Group(name, account, owners, Mode.OBSERVE, budget, policy, instanceType, costCentre);
    }

    Group called(GroupName other) {
        return new Group(other, account, owners, mode, budget, policy, instanceType, costCentre);
    }
}
