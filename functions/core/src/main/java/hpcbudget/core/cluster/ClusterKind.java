package hpcbudget.core.cluster;

/** The software that manages a cluster. */
public enum ClusterKind {
    PARALLELCLUSTER,
    PCS,
    SLURM;

    /** For the cluster that the platform knows by that name or id. */
    public Platform platform(String identifier) {
        return switch (this) {
            case PARALLELCLUSTER -> new ParallelCluster();
            case PCS -> new Pcs(identifier);
            case SLURM -> new PlainSlurm();
        };
    }
}
