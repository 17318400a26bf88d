package hpcbudget.core.common;

/**
 * What follows a key to say which cluster's record it is. The first cluster's is empty, so it has the records of a site that listed no clusters.
 * A range of keys takes in every cluster's records, which is how the site's totals are read.
 */
public record ClusterKey(String suffix) {
    public static final ClusterKey FIRST = new ClusterKey("");

    private static final String MARK = "@";

    /** For any cluster but the first. */
    public static ClusterKey named(String name) {
        return new ClusterKey(MARK + name);
    }

    public static ClusterKey of(String key) {
        int mark = key.indexOf(MARK);
        return mark < 0 ? FIRST : new ClusterKey(key.substring(mark));
    }

    /** A key as its own cluster knows it. */
    public static String stripped(String key) {
        return key.substring(0, key.length() - of(key).suffix.length());
    }

    /** Empty for the first. */
    public String name() {
        return suffix.isEmpty() ? "" : suffix.substring(MARK.length());
    }
}
