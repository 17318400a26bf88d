package hpcbudget.core.cluster;

/** The software that manages a cluster. */
public enum ClusterKind {
    PARALLELCLUSTER,
    PCS,
    SLURM
}
