package hpcbudget.formats.sheet;

import hpcbudget.formats.table.Column;

/** The column that names a group, in whichever table. */
public final class GroupColumn {
    private GroupColumn() {}

    /** Gives a column the words that sites have for a group. */
    public static <T> Column<T> headed(Column<T> column) {
        return column.or("groups", "groupname", "groupid")
                .orFailingThat(
                        "(research|pi|user|work(ing)?)?(group|project|lab|laboratory|team)(name|id|code)?",
                        "businessunit|bu|department|dept|division|institute|faculty|school|tag(value)?",
                        // The tags of a Cost and Usage Report.
                        "resourcetagsuser.+");
    }
}
