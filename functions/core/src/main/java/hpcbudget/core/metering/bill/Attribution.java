package hpcbudget.core.metering.bill;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.group.GroupDirectory;

/**
 * How the bill becomes groups' spend.
 *
 * @param metered whether the site meters its machines
 */
public record Attribution(GroupDirectory directory, CostRules rules, boolean metered) {

    public boolean needsJobs() {
        return rules.split() == CostRules.Split.JOBS;
    }

    /** The same rules for other groups. */
    public Attribution among(GroupDirectory others) {
        return new Attribution(others, rules, metered);
    }

    /** Names everything that the result depends on, apart from the bill, the jobs and the machines. It is stored with each summary. The rules are its first line, and each group has one of the others. */
    public String key() {
        return directory.groups().stream()
                .map(group -> group.account() + " " + group.name().folded())
                .sorted()
                .collect(joining("\n", rules.split() + " " + rules.idle() + (metered ? " metered" : "") + "\n", ""));
    }
}
