package hpcbudget.formats.config;

import hpcbudget.core.policy.allocation.AllocationRules;

record AllocationRulesSection(
        @Key(value = "The days' worth that is granted on the first day.", min = 1, max = 3660, orElse = "60")
        int openingDays,

        @Key(value = "The days' worth that a balance can hold.", min = 1, max = 3660, orElse = "91")
        int windowDays,

        @Key(
                value = "A balance holds at most this many times what the cores could use in the days left.",
                min = 1,
                max = 100,
                orElse = "4")
        int drainFactor,

        @Key("Refund attempts that lost their nodes.") boolean refundNodeFailures) {
    AllocationRules toRules() {
        return new AllocationRules(openingDays, windowDays, drainFactor);
    }
}
