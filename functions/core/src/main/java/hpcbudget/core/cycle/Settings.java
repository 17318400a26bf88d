package hpcbudget.core.cycle;

import hpcbudget.core.charging.NodeType;
import hpcbudget.core.corelimit.CoreLimitRules;
import hpcbudget.core.cost.CostRules;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Mode;
import hpcbudget.core.group.Roster;
import hpcbudget.core.mail.MailRules;
import hpcbudget.core.notice.GroupParts;
import hpcbudget.core.price.CorePrice;
import hpcbudget.core.value.DateRange;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What a site has decided, apart from where things are kept.
 *
 * @param cpusPerCore nothing if it is to be worked out from the cluster
 * @param mail nothing if no mail is to be sent
 */
public record Settings(
        Mode mode,
        List<BudgetRow> budgets,
        CoreLimitRules coreLimit,
        CorePrice corePrice,
        CostRules costs,
        List<NodeType> rates,
        OptionalInt cpusPerCore,
        Optional<MailRules> mail) {
    public Roster roster(LocalDate day) {
        return Roster.on(day, budgets);
    }

    /** The first day that any decision or letter looks at. */
    LocalDate horizon(LocalDate today) {
        return DateRange.mondayOf(today).minusWeeks(GroupParts.WEEKS_SHOWN);
    }
}
