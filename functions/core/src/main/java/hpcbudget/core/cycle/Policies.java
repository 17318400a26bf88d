package hpcbudget.core.cycle;

import hpcbudget.core.allocation.Allocation;
import hpcbudget.core.allocation.AllocationPolicy;
import hpcbudget.core.corelimit.CoreLimitPolicy;
import hpcbudget.core.corelimit.Week;
import hpcbudget.core.freeze.FreezePolicy;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.paced.PacedPolicy;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.settings.Settings;
import hpcbudget.core.store.Session;
import hpcbudget.core.terms.Register;
import hpcbudget.core.userlimit.UserLimitPolicy;
import hpcbudget.core.value.DateRange;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/** Every policy that a site's settings call for. A new one is added here. */
final class Policies {
    private Policies() {}

    /** Today's terms are put on record on the way. */
    static List<Policy> of(Settings settings, Session session, LocalDate today) {
        Week lastWeek = Week.read(session, DateRange.mondayOf(today).minusWeeks(1));
        Register<BudgetRow> budgets =
                Register.accept(session, BudgetRow.SHELF, BudgetRow.Edit::new, settings.budgets(), today);
        Register<Allocation> allocations = Register.accept(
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
