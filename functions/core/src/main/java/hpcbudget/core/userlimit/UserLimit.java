package hpcbudget.core.userlimit;

import hpcbudget.core.value.Cores;
import hpcbudget.core.value.GroupName;

/** The most cores that one user may run at once within one group. */
public record UserLimit(GroupName group, String user, Cores maxCores) {}
