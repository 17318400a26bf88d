package hpcbudget.core.cluster;

/** The things in Slurm that can be changed. The head node's script knows each by its name in lower case. */
public enum Field {
    ACCOUNT_CPUS("account", "GrpTRES cpu"),
    ACCOUNT_CPU_MINUTES("account", "GrpTRESMins cpu"),
    ACCOUNT_BILLING_MINUTES("account", "GrpTRESMins billing"),
    /** The list and the default together, as {@code a,b/a}: Slurm refuses one that does not fit the other. */
    ACCOUNT_QOS("account", "QOS"),
    /** A whole QOS of ours, as its {@link Qos#definition}. With no value it does not exist. */
    QOS("QOS", "definition"),
    QOS_PREEMPTS("QOS", "Preempt"),
    USER_CPUS("user", "GrpTRES cpu"),
    QOS_NODES("QOS", "GrpTRES node"),
    PARTITION_QOS("partition", "QOS"),
    PARTITION_STATE("partition", "State");

    private final String kindOfObject;
    private final String slurmName;

    Field(String kindOfObject, String slurmName) {
        this.kindOfObject = kindOfObject;
        this.slurmName = slurmName;
    }

    public String kindOfObject() {
        return kindOfObject;
    }

    public String slurmName() {
        return slurmName;
    }

    public boolean isMinutes() {
        return this == ACCOUNT_CPU_MINUTES || this == ACCOUNT_BILLING_MINUTES;
    }

    public boolean isLimit() {
        return this == ACCOUNT_CPUS || isMinutes();
    }

    /** The resource that a limit is on. */
    public String resource() {
        return this == ACCOUNT_BILLING_MINUTES ? "billing" : "cpu";
    }
}
