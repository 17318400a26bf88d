package hpcbudget.core.common;

/** The keys that read like prose. They are stored with the notices that have been sent, so they never change with a message. */
public final class ProblemKeys {
    public static final String NO_CLUSTER = "unavailable/cluster";
    public static final String NO_JOBS = "unavailable/record of jobs";
    public static final String NO_MACHINES = "unavailable/machines";
    public static final String NO_BILL = "unavailable/bill";

    public static final String STORE_AHEAD = "clock/store-ahead";

    public static final String CLOCKS_DIFFER = "clock/differs";

    public static final String OVERDUE = "overdue/";

    private ProblemKeys() {}

    /** The key of an overdue job names no account, so its group is found by this title. */
    public static String overdueTitle(String account) {
        return "A base job of " + account + " has waited over an hour";
    }
}
