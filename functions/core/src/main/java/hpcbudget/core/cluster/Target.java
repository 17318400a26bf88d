package hpcbudget.core.cluster;

import hpcbudget.core.value.Account;

/** One field of one object in Slurm. */
public record Target(Field field, String object) {
    public static Target of(Field field, Account account) {
        return new Target(field, account.name());
    }

    @Override
    public String toString() {
        return field.slurmName() + " of " + field.kindOfObject() + " " + object;
    }
}
