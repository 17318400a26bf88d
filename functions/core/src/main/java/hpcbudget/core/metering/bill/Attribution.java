package hpcbudget.core.metering.bill;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.rate.UsageLine;
import java.util.List;

/** How the bill becomes groups' spend. */
public record Attribution(GroupDirectory directory, CostRules rules) {
    public boolean needsJobs() {
        return rules.split() == CostRules.Split.JOBS;
    }

    public Spend of(List<CostLine> bill, List<UsageLine> usage, DateRange days) {
        return needsJobs() ? BillSplit.of(bill, usage, directory, rules.idle(), days) : Spend.of(bill, directory, days);
    }

    /** Names everything that the result depends on, apart from the bill and the jobs. It is stored with each summary. */
    public String key() {
        return directory.groups().stream()
                .map(group -> group.account() + " " + group.name().folded())
                .sorted()
                .collect(joining("\n", rules.split() + " " + rules.idle() + "\n", ""));
    }
}
