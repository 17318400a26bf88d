package hpcbudget.core.cluster;

import hpcbudget.core.common.AccountName;
import java.util.Optional;

/** One field of one object in Slurm. */
public record SlurmTarget(SlurmField field, String object) {
    public static SlurmTarget of(SlurmField field, AccountName account) {
        return new SlurmTarget(field, account.name());
    }

    public static SlurmTarget ofUser(String account, String user) {
        return new SlurmTarget(SlurmField.USER_CPUS, account + "/" + user);
    }

    public static SlurmTarget ofAssociation(String account, String user) {
        return new SlurmTarget(SlurmField.ASSOCIATION, account + "/" + user);
    }

    /** Its part of a problem's key, which is stored and so never changes. */
    public String key() {
        return field.slurmName() + " of " + field.owner() + " " + object;
    }

    @Override
    public String toString() {
        return key();
    }

    /** The account whose association it is, or one of whose users' is. */
    public Optional<String> account() {
        return switch (field.owner()) {
            case ACCOUNT -> Optional.of(object);
            case USER -> Optional.of(object.substring(0, object.indexOf('/')));
            case QOS, PARTITION -> Optional.empty();
        };
    }

    /** The user whose association it is. */
    public Optional<String> user() {
        return field.owner() == SlurmField.Owner.USER
                ? Optional.of(object.substring(object.indexOf('/') + 1))
                : Optional.empty();
    }

    /** The account or user that has it. */
    public Optional<Association> association() {
        return account().map(account -> new Association(account, user().orElse("")));
    }
}
