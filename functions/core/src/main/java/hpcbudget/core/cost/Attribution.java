package hpcbudget.core.cost;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.charging.UsageLine;
import hpcbudget.core.group.Roster;
import hpcbudget.core.value.DateRange;
import java.util.List;

/** How the bill becomes groups' spend. */
public record Attribution(Roster roster, CostRules rules) {
    public boolean needsJobs() {
        return rules.split() == CostRules.Split.JOBS;
    }

    public Spend of(List<CostLine> bill, List<UsageLine> usage, DateRange days) {
        return needsJobs() ? BillSplit.of(bill, usage, roster, rules.idle(), days) : Spend.of(bill, roster, days);
    }

    /** Names everything that the result depends on, apart from the bill and the jobs. It is stored with each summary. */
    public String key() {
        return roster.groups().stream()
                .map(group -> group.account() + " " + group.name().folded())
                .sorted()
                .collect(joining("\n", rules.split() + " " + rules.idle() + "\n", ""));
    }
}
