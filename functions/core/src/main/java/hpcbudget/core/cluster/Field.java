package hpcbudget.core.cluster;

/** The things in Slurm that can be changed. The head node's script knows each by its name in lower case. */
public enum Field {
    ACCOUNT_CPUS("account", "GrpTRES cpu");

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
}
