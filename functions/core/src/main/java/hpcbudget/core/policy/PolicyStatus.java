package hpcbudget.core.policy;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.ledger.AvailableBalance;
import java.util.List;
import java.util.Optional;

/** Where a group stands under one policy. Mail, tables and reports all show this one record. */
public interface PolicyStatus {
    GroupName group();

    /** The steps by which it was worked out, one sentence each. */
    List<String> arithmetic();

    /** In a few words, for a list of groups; empty if there is nothing to say. */
    String summary();

    /** What it leaves the group, for a table that has the spend beside it. */
    default String outcome() {
        return summary();
    }

    default boolean overBudget() {
        return false;
    }

    /** Whether it stops the group whatever the others say. It is then shown last, and never kept from an earlier cycle. */
    default boolean stopsGroup() {
        return false;
    }

    /** The balance that entries can be made to today, if it has one. */
    default Optional<AvailableBalance> openBalance(AccountName account) {
        return Optional.empty();
    }

    /** The cores that it lets the group use at once, if that is how it keeps the budget. */
    default Optional<Cores> coresAtOnce() {
        return Optional.empty();
    }

    /** Why the group needs attention, in a few words, if it does. */
    default Optional<String> concern() {
        return Optional.empty();
    }

    /** What that use would cost the group, if this policy has a price. */
    default Optional<Money> priceOf(ServiceUnits units) {
        return Optional.empty();
    }
}
