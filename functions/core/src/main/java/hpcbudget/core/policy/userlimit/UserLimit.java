package hpcbudget.core.policy.userlimit;

import hpcbudget.core.common.Cores;
import hpcbudget.core.common.GroupName;

/** The most cores that one user may run at once within one group. */
public record UserLimit(GroupName group, String user, Cores maxCores) {}
