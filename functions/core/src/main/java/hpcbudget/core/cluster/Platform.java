package hpcbudget.core.cluster;

/** What depends on the software that manages a cluster, as opposed to Slurm itself. */
public interface Platform {
    /** Text to paste: what else the fix changes, as a comment, and then its commands and settings in the order in which to apply them. */
    String describe(Fix fix);
}
