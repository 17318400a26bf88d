package hpcbudget.core.cluster;

import hpcbudget.core.value.Account;

/** One field of one object in Slurm. */
public record Target(Field field, String object) {
    public static Target of(Field field, Account account) {
        return new Target(field, account.name());
    }

    public static Target ofUser(String account, String user) {
        return new Target(Field.USER_CPUS, account + "/" + user);
    }

    /** Its part of a problem's key, which is stored and so never changes. */
    public String key() {
        return field.slurmName() + " of " + field.owner() + " " + object;
    }

    @Override
    public String toString() {
        return key();
    }
}
