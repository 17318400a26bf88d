package hpcbudget.formats.config;

import hpcbudget.core.common.Cores;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.policy.userlimit.UserLimit;
import hpcbudget.formats.input.Spelling;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** One row of {@code userLimits}. */
record UserLimitSection(
        Mapping yaml,
        @Key("The group within which the cap holds.") GroupName group,

        @Key(value = "The login name.", pattern = "\\w[\\w.-]{0,63}", mismatch = "is not a login name")
        String user,

        @Key("The most cores that the user may run there at once.")
        Cores maxCores) {
    static List<UserLimit> toLimits(List<UserLimitSection> entries, Set<GroupName> groups) {
        return entries.stream().map(entry -> entry.toLimit(groups)).toList();
    }

    private UserLimit toLimit(Set<GroupName> groups) {
        if (!groups.contains(group)) {
            String hint = Spelling.hint(group.toString(), new TreeSet<>(groups));
            throw yaml.error("group", group + " has no budget or allocation; " + hint);
        }
        return new UserLimit(group, user, maxCores);
    }
}
