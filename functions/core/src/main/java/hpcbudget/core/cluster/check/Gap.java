package hpcbudget.core.cluster.check;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Group;

/**
 * A way in which a group can spend more than its limit stands for.
 *
 * @param cause names no group but this one, so that groups can share it
 * @param worstCase a sentence that says how far it can go
 */
public record Gap(GroupName group, Kind kind, Problem cause, String worstCase) {
    public enum Kind {
        /** Jobs can pass the limit, or it cannot be set. */
        BYPASS,
        /** The limit holds, but what it counts is not what the group pays for. */
        OVERSPEND
    }

    public static Gap bypass(Group group, Problem cause, String worstCase) {
        return new Gap(group.name(), Kind.BYPASS, cause, worstCase);
    }

    public static Gap overspend(Group group, Problem cause, String worstCase) {
        return new Gap(group.name(), Kind.OVERSPEND, cause, worstCase);
    }
}
