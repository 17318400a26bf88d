package hpcbudget.core.cluster;

/** A cluster, by Slurm's {@code ClusterName}. */
public record ClusterId(String name) {
    /** For a site that only reads a dump of its jobs. */
    public static final ClusterId UNNAMED = new ClusterId("");

    @Override
    public String toString() {
        return name;
    }
}
