package hpcbudget.core.policy;

import hpcbudget.core.common.GroupName;
import java.util.List;

/** Where a group stands under one policy. Mail, tables and reports all show this one record. */
public interface PolicyStatus {
    GroupName group();

    /** The steps by which it was worked out, one sentence each. */
    List<String> arithmetic();

    /** In a few words, for a list of groups. */
    String summary();

    /** What it leaves the group, for a table that has the spend beside it. */
    default String outcome() {
        return summary();
    }
}
