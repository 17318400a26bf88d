package hpcbudget.core.common;

/**
 * Something that the administrator should know.
 *
 * @param key names the cause, and stays the same while the cause lasts, so that it is told once
 * @param failure whether work was left undone, as opposed to done with a caveat
 * @param fix commands or configuration to copy, or empty
 */
public record Problem(String key, boolean failure, String title, String message, String fix) {
    public static Problem failure(String key, String title, String message) {
        return new Problem(key, true, title, message, "");
    }

    public static Problem warning(String key, String title, String message) {
        return new Problem(key, false, title, message, "");
    }

    public Problem withFix(String text) {
        return new Problem(key, failure, title, message, text.stripTrailing());
    }

    /** As one of several clusters has it. Each cluster's is told once. */
    public Problem on(String cluster) {
        return new Problem(
                key + "@" + cluster, failure, title + " (" + cluster + ")", "Cluster " + cluster + ": " + message, fix);
    }

    public Problem failing(boolean fails) {
        return new Problem(key, fails, title, message, fix);
    }
}
