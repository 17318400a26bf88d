package hpcbudget.core.metering.bill;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;

/**
 * Cost that is charged to no group, by cause.
 *
 * @param label the tag value or Slurm account that no group has, or empty
 */
public record UnallocatedCost(Kind kind, String label) {
    public enum Kind {
        UNTAGGED,
        UNKNOWN_GROUP,
        NO_JOBS,
        OVERHEAD,
        IDLE
    }

    /** An amount of it. */
    public record Amount(UnallocatedCost cause, Money cost) {}

    public UnallocatedCost(Kind kind) {
        this(kind, "");
    }

    /** Overhead and idle time are accounted for; the rest is cost whose owner is not known. */
    public boolean unattributed() {
        return kind != Kind.OVERHEAD && kind != Kind.IDLE;
    }

    public String description() {
        return switch (kind) {
            case UNTAGGED -> "names no group";
            case UNKNOWN_GROUP -> "belongs to " + Text.quote(label) + ", which has no budget";
            case NO_JOBS -> "was billed on days when no job ran";
            case OVERHEAD -> "is for head and login nodes";
            case IDLE -> "is for idle machines";
        };
    }
}
