package hpcbudget.core.group;

import hpcbudget.core.common.GroupName;

/** A user of the cluster in a group. */
public record Membership(GroupName group, String user) {}
