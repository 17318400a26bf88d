package hpcbudget.formats.config;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.policy.provisioning.ProvisioningRules;
import java.util.Optional;

record ProvisioningSection(
        @Key("The account that departments and groups go under. Without it, root.")
        Optional<AccountName> parent) {
    ProvisioningRules toRules() {
        return new ProvisioningRules(parent);
    }
}
