package hpcbudget.formats.config;

import hpcbudget.core.metering.bill.CostRules;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

record CostsSection(
        Mapping yaml,

        @Key("A complete bill with the header date,group,cost. Not in a stack.")
        Optional<String> file,

        @Key("What to ask Cost Explorer.") Optional<CostExplorer> costExplorer,

        @Key(value = "Whether cost that names no group is shared out by who ran.", orElse = "none")
        CostRules.Split split,

        @Key(value = "Whether a machine's users pay for its idle time.", orElse = "spread")
        CostRules.Idle idle,

        @Key(value = "A day's bill is taken as whole once read this long after its end.", max = 14, orElse = "2")
        int settleDays,

        @Key(value = "How often Cost Explorer is asked within a day.", min = 1, max = 24, orElse = "8")
        int refreshHours) {
    CostRules toRules() {
        return new CostRules(settleDays, Duration.ofHours(refreshHours), split, idle);
    }

    Optional<CostQuery> toQuery() {
        return costExplorer.map(section -> section.toQuery(split == CostRules.Split.JOBS));
    }

    record CostExplorer(
            Mapping yaml,

            @Key("The cost allocation tag that names a group.")
            Optional<String> tag,

            @Key("The cost category that takes its place.") Optional<String> category,

            @Key(value = "Which cost is counted.", orElse = "amortized")
            CostQuery.Metric metric,

            @Key(
                    value = "Count only cost with the tag of one of the site's clusters, in their region.",
                    orElse = "true")
            boolean thisClusterOnly,

            @Key("Clusters that this one replaces, whose cost counts too: a name, or the id of a PCS cluster.")
            List<String> earlierClusters,

            @Key(value = "Cost Explorer's names for services; an empty list is all.", orElse = CostQuery.EC2_COMPUTE)
            List<String> services,

            @Key(value = "Count only these.", form = Key.Form.INSTANCE_TYPE)
            List<String> instanceTypes,

            @Key(
                    value = "Count only these AWS accounts.",
                    pattern = "\\d{12}",
                    mismatch = "is not an AWS account; write its 12 digits")
            List<String> linkedAccounts) {
        CostQuery toQuery(boolean byMachine) {
            if (!byMachine || tag.isPresent() || category.isPresent()) {
                yaml.requireOneOf("tag", "category");
            }
            return new CostQuery(
                    tag.orElse(null),
                    category.orElse(null),
                    byMachine,
                    metric,
                    thisClusterOnly,
                    earlierClusters,
                    services,
                    instanceTypes,
                    linkedAccounts);
        }
    }
}
