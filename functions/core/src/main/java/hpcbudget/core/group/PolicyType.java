package hpcbudget.core.group;

/** How a group is kept inside its money budget. */
public enum PolicyType {
    CORE_LIMIT,
    PACED,
    /** It draws on funds, of which a paced budget is one. */
    FUNDS,
    /** It has no money budget. */
    NONE
}
