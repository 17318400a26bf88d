package hpcbudget.formats.config;

import hpcbudget.core.common.Cores;
import hpcbudget.core.policy.corelimit.CoreLimitRules;

record CoreLimitSection(
        @Key(value = "No group with a budget gets fewer cores.", max = 1_000_000, orElse = "0")
        Cores floor,

        @Key(
                value = "The most that a limit moves in a week, as a share of the default limit.",
                min = 1,
                max = 100,
                orElse = "100")
        int maxStepPercent,

        @Key("Decide each day, on the seven before it.") boolean daily) {
    CoreLimitRules toRules() {
        return new CoreLimitRules(floor, maxStepPercent, daily);
    }
}
