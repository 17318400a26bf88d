package hpcbudget.core.app.access;

import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.group.Membership;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the sheets and the configuration let one person do.
 *
 * @param owned the groups of which they are an owner or a deputy
 */
public record Roles(
        EmailAddress person,
        boolean administrator,
        boolean finance,
        List<GroupName> owned,
        List<Membership> memberships) {
    public static Roles none(EmailAddress person) {
        return new Roles(person, false, false, List.of(), List.of());
    }

    public Roles and(Roles other) {
        return new Roles(
                person,
                administrator || other.administrator,
                finance || other.finance,
                Stream.concat(owned.stream(), other.owned.stream()).distinct().toList(),
                Stream.concat(memberships.stream(), other.memberships.stream())
                        .distinct()
                        .toList());
    }

    public boolean any() {
        return seesEveryGroup() || !groups().isEmpty();
    }

    public boolean seesEveryGroup() {
        return administrator || finance;
    }

    /** The groups that they own or work in. */
    public List<GroupName> groups() {
        return Stream.concat(owned.stream(), memberships.stream().map(Membership::group))
                .distinct()
                .sorted()
                .toList();
    }

    /** Their user name in a group that they work in. */
    public Optional<String> userIn(GroupName group) {
        return memberships.stream()
                .filter(each -> each.group().equals(group))
                .map(Membership::user)
                .filter(user -> !user.isEmpty())
                .findFirst();
    }
}
