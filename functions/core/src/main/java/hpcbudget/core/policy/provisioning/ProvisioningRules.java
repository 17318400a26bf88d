package hpcbudget.core.policy.provisioning;

import hpcbudget.core.common.AccountName;
import java.util.Optional;

/**
 * The site has its accounts and associations made from the sheets.
 *
 * @param parent the account above the departments, and the groups that are in none; without it, root
 */
public record ProvisioningRules(Optional<AccountName> parent) {}
