package hpcbudget.core.app.service;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.util.Set;
import java.util.function.Supplier;

/** Who is asking. Every service checks what they may see and change. */
public sealed interface Actor {
    /** For the record. */
    String name();

    boolean sees(GroupName group);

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
    }

    /** Someone who may look at some groups, and change nothing. */
    record Member(String name, Set<GroupName> groups) implements Actor {
        @Override
        public boolean sees(GroupName group) {
            return groups.contains(group);
        }
    }

    default void requireAdministrator(String action) {
        if (!(this instanceof Administrator)) {
            throw new ForbiddenException("only an administrator may " + action);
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
