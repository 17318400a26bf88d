package hpcbudget.cli.replay;

/** The policies that can be replayed. */
public enum ReplayPolicy {
    NONE,
    CORE_LIMIT,
    PACED,
    /** The whole budget at once, as Slurm banks give it: pacing whose lead is the whole period. */
    HARD_CAP,
    /** Pacing with a reserve, which needs machines that are billed whole. */
    RESERVED
}
