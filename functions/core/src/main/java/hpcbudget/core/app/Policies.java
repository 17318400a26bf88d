package hpcbudget.core.app;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.allocation.Allocation;
import hpcbudget.core.policy.allocation.AllocationPolicy;
import hpcbudget.core.policy.corelimit.CoreLimitPolicy;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.policy.freeze.FreezePolicy;
import hpcbudget.core.policy.paced.PacedPolicy;
import hpcbudget.core.policy.userlimit.UserLimitPolicy;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Every policy that a site's settings call for. A new one is added here. */
public final class Policies {
    private Policies() {}

    /** Today's terms are put on record on the way. */
    public static List<Policy> of(Settings settings, StoreSession session, LocalDate today) {
        WeeklyDecisions lastWeek =
                WeeklyDecisions.read(session, DateRange.mondayOf(today).minusWeeks(1));
        RowHistory<BudgetRow> budgets =
                RowHistory.accept(session, BudgetRow.SHELF, BudgetRow.Edit::new, settings.budgets(), today);
        RowHistory<Allocation> allocations = RowHistory.accept(
                session,
                Allocation.SHELF,
                Allocation.Edit::new,
                settings.allocations().rows(),
                today);

        List<Policy> policies = new ArrayList<>();
        policies.add(new FreezePolicy());
        policies.add(new UserLimitPolicy(settings.userLimits()));
        policies.add(new CoreLimitPolicy(settings.coreLimit(), lastWeek.latestLimits()));
        settings.paced().ifPresent(rules -> policies.add(new PacedPolicy(rules, budgets, today)));
        policies.add(new AllocationPolicy(allocations));
        return policies;
    }
}
