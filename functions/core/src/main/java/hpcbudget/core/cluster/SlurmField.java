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
    /** In minutes. */
    ACCOUNT_MAX_WALL(Owner.ACCOUNT, "MaxWall"),
    /** The list and the default together, as {@code a,b/a}: Slurm refuses one that does not fit the other. */
    ACCOUNT_QOS(Owner.ACCOUNT, "QOS"),
    /** A whole QOS of ours, as its {@link Qos#definition}. With no value it does not exist. */
    QOS(Owner.QOS, "definition"),
    QOS_PREEMPTS(Owner.QOS, "Preempt"),
    USER_CPUS(Owner.USER, "GrpTRES cpu"),
    QOS_NODES(Owner.QOS, "GrpTRES node"),
    PARTITION_QOS(Owner.PARTITION, "QOS"),
    PARTITION_STATE(Owner.PARTITION, "State");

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

    public boolean isMinutes() {
        return slurmName.startsWith("GrpTRESMins ");
    }

    public boolean isLimit() {
        return this == ACCOUNT_CPUS || this == ACCOUNT_NODES || isMinutes();
    }

    /** The resource that a limit is on. */
    public String resource() {
        return slurmName.substring(slurmName.indexOf(' ') + 1);
    }
}
