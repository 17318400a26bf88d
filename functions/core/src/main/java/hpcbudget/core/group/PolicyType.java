package hpcbudget.core.group;

/** How a group is kept inside its money budget. */
public enum PolicyType {
    CORE_LIMIT,
    PACED,
    /** It has no money budget. */
    NONE
}
