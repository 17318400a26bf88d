package hpcbudget.core.cost;

import hpcbudget.core.value.Money;
import hpcbudget.core.value.Text;

/**
 * Cost that is charged to no group, by cause.
 *
 * @param label the tag value that no group has, or empty
 */
public record Leftover(Kind kind, String label) {
    public enum Kind {
        UNTAGGED,
        UNKNOWN_GROUP
    }

    /** An amount of it. */
    public record Amount(Leftover cause, Money cost) {}

    public String description() {
        return switch (kind) {
            case UNTAGGED -> "names no group";
            case UNKNOWN_GROUP -> "belongs to " + Text.quote(label) + ", which has no budget";
        };
    }
}
