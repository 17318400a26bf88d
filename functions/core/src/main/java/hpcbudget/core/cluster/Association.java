package hpcbudget.core.cluster;

import hpcbudget.core.common.AccountName;

/**
 * What Slurm keeps limits and counters on: an account, or one user in an account.
 *
 * @param user empty for the account's own
 */
public record Association(String account, String user) {
    public static Association of(AccountName account) {
        return new Association(account.name(), "");
    }

    public boolean isUser() {
        return !user.isEmpty();
    }

    /** The limit is named by its field on an account. */
    public SlurmTarget target(SlurmField limit) {
        return new SlurmTarget(isUser() ? limit.ofUser() : limit, toString());
    }

    /** As the object of a {@link SlurmTarget}. */
    @Override
    public String toString() {
        return isUser() ? account + "/" + user : account;
    }
}
