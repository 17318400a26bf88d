package hpcbudget.core.cluster;

import java.util.Locale;

/** The things in Slurm that can be changed. The head node's script knows each by its name in lower case. */
public enum SlurmField {
    ACCOUNT_CPUS(Owner.ACCOUNT, "GrpTRES cpu"),
    ACCOUNT_CPU_MINUTES(Owner.ACCOUNT, "GrpTRESMins cpu"),
    ACCOUNT_BILLING_MINUTES(Owner.ACCOUNT, "GrpTRESMins billing"),
    ACCOUNT_NODES(Owner.ACCOUNT, "GrpTRES node"),
    ACCOUNT_NODE_MINUTES(Owner.ACCOUNT, "GrpTRESMins node"),
    ACCOUNT_GPU_MINUTES(Owner.ACCOUNT, "GrpTRESMins gres/gpu"),
    ACCOUNT_GPUS(Owner.ACCOUNT, "GrpTRES gres/gpu"),
    /** In minutes. */
    ACCOUNT_MAX_WALL(Owner.ACCOUNT, "MaxWall"),
    /** The list and the default together, as {@code a,b/a}: Slurm refuses one that does not fit the other. */
    ACCOUNT_QOS(Owner.ACCOUNT, "QOS"),
    /** A whole QOS of ours, as its {@link Qos#definition}. With no value it does not exist. */
    QOS(Owner.QOS, "definition"),
    QOS_PREEMPTS(Owner.QOS, "Preempt"),
    USER_CPUS(Owner.USER, "GrpTRES cpu"),
    USER_NODES(Owner.USER, "GrpTRES node"),
    USER_CPU_MINUTES(Owner.USER, "GrpTRESMins cpu"),
    USER_BILLING_MINUTES(Owner.USER, "GrpTRESMins billing"),
    USER_NODE_MINUTES(Owner.USER, "GrpTRESMins node"),
    USER_GPU_MINUTES(Owner.USER, "GrpTRESMins gres/gpu"),
    QOS_NODES(Owner.QOS, "GrpTRES node"),
    PARTITION_QOS(Owner.PARTITION, "QOS"),
    PARTITION_STATE(Owner.PARTITION, "State"),
    /** An account, as the name of its parent. With no value it does not exist. */
    ACCOUNT(Owner.ACCOUNT, "Parent"),
    /** A user's association with an account, which is {@link SlurmValue#PRESENT} or does not exist. */
    ASSOCIATION(Owner.USER, "association");

    /** The kinds of object that have fields. */
    public enum Owner {
        ACCOUNT,
        QOS,
        USER,
        PARTITION;

        @Override
        public String toString() {
            return this == QOS ? name() : name().toLowerCase(Locale.ROOT);
        }
    }

    private final Owner owner;
    private final String slurmName;

    SlurmField(Owner owner, String slurmName) {
        this.owner = owner;
        this.slurmName = slurmName;
    }

    public Owner owner() {
        return owner;
    }

    public String slurmName() {
        return slurmName;
    }

    /** Whether it stands for an account or a user's association itself, and not for a setting of one. */
    public boolean isProvisioned() {
        return this == ACCOUNT || this == ASSOCIATION;
    }

    public boolean isMinutes() {
        return slurmName.startsWith("GrpTRESMins ");
    }

    /** Whether it is an amount that all jobs of an account, or of a user in one, share. */
    public boolean isLimit() {
        return owner != Owner.QOS && slurmName.startsWith("GrpTRES");
    }

    /** The same limit on a user's association. */
    SlurmField ofUser() {
        return switch (this) {
            case ACCOUNT_CPUS -> USER_CPUS;
            case ACCOUNT_NODES -> USER_NODES;
            case ACCOUNT_CPU_MINUTES -> USER_CPU_MINUTES;
            case ACCOUNT_BILLING_MINUTES -> USER_BILLING_MINUTES;
            case ACCOUNT_NODE_MINUTES -> USER_NODE_MINUTES;
            case ACCOUNT_GPU_MINUTES -> USER_GPU_MINUTES;
            default -> throw new IllegalArgumentException(this + " is not set on users");
        };
    }

    /** The resource that a limit is on. */
    public String resource() {
        return slurmName.substring(slurmName.indexOf(' ') + 1);
    }
}
