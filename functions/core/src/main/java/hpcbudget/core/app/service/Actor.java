package hpcbudget.core.app.service;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.Membership;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.util.Set;
import java.util.function.Supplier;

/** Who is asking. Every service checks what they may see and change, and what is not allowed here is denied. */
public sealed interface Actor {
    /** For the record. */
    String name();

    /** Whether they may see the group's totals. */
    boolean sees(GroupName group);

    /** Whether they may see one user's jobs and spend in the group. */
    boolean sees(GroupName group, String user);

    /** Whether they may cap the group's members and move its cost. */
    boolean owns(GroupName group);

    /** Whether they may see the whole site's money, and close a month. */
    boolean inFinance();

    /** Whoever can open the store. Their name can cost a request, so it is asked for only when something is recorded. */
    record Administrator(Supplier<String> identity) implements Actor {
        @Override
        public String name() {
            return identity.get();
        }

        @Override
        public boolean sees(GroupName group) {
            return true;
        }

        @Override
        public boolean sees(GroupName group, String user) {
            return true;
        }

        @Override
        public boolean owns(GroupName group) {
            return true;
        }

        @Override
        public boolean inFinance() {
            return true;
        }
    }

    /**
     * Someone who is not an administrator, with the roles that the sheets and the configuration give them.
     *
     * @param owned the groups of which they are an owner or a deputy
     */
    record Person(String name, Set<GroupName> owned, Set<Membership> memberships, boolean inFinance) implements Actor {
        @Override
        public boolean sees(GroupName group) {
            return inFinance
                    || owns(group)
                    || memberships.stream().anyMatch(each -> each.group().equals(group));
        }

        @Override
        public boolean sees(GroupName group, String user) {
            return inFinance || owns(group) || memberships.contains(new Membership(group, user));
        }

        @Override
        public boolean owns(GroupName group) {
            return owned.contains(group);
        }
    }

    /** A job of no group is part of the whole site's money. */
    default boolean seesJob(GroupDirectory groups, ChargedJob job) {
        return groups.withAccount(job.payer())
                .map(group -> sees(group.name(), job.attempt().user()))
                .orElseGet(this::inFinance);
    }

    default void requireAdministrator(String action) {
        if (!(this instanceof Administrator)) {
            throw new ForbiddenException("only an administrator may " + action);
        }
    }

    default void requireFinance(String action) {
        if (!inFinance()) {
            throw new ForbiddenException("only finance or an administrator may " + action);
        }
    }

    default void requireOwner(GroupName group, String action) {
        if (!owns(group)) {
            throw new ForbiddenException("only an owner of " + group + " or an administrator may " + action);
        }
    }

    /** A group that they may not see is unknown to them, like one that does not exist. */
    default Group find(GroupDirectory groups, String name) {
        return groups.named(name)
                .filter(group -> sees(group.name()))
                .orElseThrow(() -> new UnknownGroupException(
                        name,
                        groups.groups().stream()
                                .map(Group::name)
                                .filter(this::sees)
                                .toList()));
    }

    default GroupStatus find(CycleStatus status, String name) {
        return status.group(find(status.directory(), name).name()).orElseThrow();
    }
}
