package hpcbudget.core.cluster;

/** The head node. Either verb throws {@link hpcbudget.core.common.UnavailableException} rather than give part of an answer. */
public interface Cluster {
    ClusterSnapshot observe();

    /** Carries out a plan, and reads the cluster back under the same lock. */
    Applied apply(Plan plan);

    /** Carries out a plan after which nothing needs to be read back. Gives what Slurm's commands complained of, or empty. */
    String applyUnread(Plan plan);

    /**
     * How a plan ended. Only {@code after} says what took effect.
     *
     * @param errors what Slurm's commands complained of, or empty
     */
    record Applied(ClusterSnapshot after, String errors) {}
}
