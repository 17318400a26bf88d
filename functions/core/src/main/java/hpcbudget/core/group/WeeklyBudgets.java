package hpcbudget.core.group;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;

/** The budget that a week had while it ran. No later edit or boost changes it. */
public record WeeklyBudgets(DailyBudgets rows, ActiveOrders orders) {
    /** Under a core limit it is the highest that was in force on any of the days, since the group was told that it could spend that. */
    public Money of(Group group, DateRange week) {
        if (group.policy() != PolicyType.CORE_LIMIT) {
            return rows.of(group.name(), week, week);
        }
        return rows.highestWeekly(group.name(), week).atLeast(orders.highestBoost(group, week));
    }
}
