package hpcbudget.formats.config;

import hpcbudget.core.cluster.LoginNodeRules;
import java.util.Optional;

record LoginNodeSection(
        @Key("Whether mybalance shows each user only their own groups.")
        boolean ownGroupsOnly,

        @Key("Publishes a balance file for Open OnDemand: the dollars available, or the service units of allocations.")
        Optional<LoginNodeRules.Unit> onDemand) {

    LoginNodeRules toRules() {
        return new LoginNodeRules(ownGroupsOnly, onDemand);
    }
}
