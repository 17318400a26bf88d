package hpcbudget.cli.command;

import hpcbudget.core.group.Group;
import hpcbudget.core.group.Roster;
import hpcbudget.core.settings.Settings;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Records;
import hpcbudget.core.value.BadInput;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Text;
import hpcbudget.core.value.Unavailable;
import hpcbudget.formats.input.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds what a command is about, or says why it cannot. */
final class Lookup {
    private Lookup() {}

    static Status lastCycle(Records store) {
        return Status.SHELF
                .read(store)
                .orElseThrow(() -> new Unavailable("No cycle has run yet. Start one with hpcbudget run."));
    }

    /** A group, then the department whose limits bind it too, if there is one. */
    static List<GroupStatus> withDepartment(Status status, Settings settings, GroupStatus group) {
        Optional<GroupName> parent = settings.parentOf(group.group().name(), status.today());
        return Stream.concat(
                        Stream.of(group),
                        status.groups().stream()
                                .filter(each ->
                                        parent.equals(Optional.of(each.group().name()))))
                .toList();
    }

    static GroupStatus group(Status status, String name) {
        return named(name, status.groups(), each -> each.group().name());
    }

    static Group group(Roster roster, String name) {
        return named(name, roster.groups(), Group::name);
    }

    private static <T> T named(String name, Collection<T> groups, Function<T, GroupName> nameOf) {
        return groups.stream()
                .filter(each -> nameOf.apply(each).folded().equals(GroupName.fold(name)))
                .findFirst()
                .orElseThrow(() -> new BadInput("there is no group " + Text.quote(name) + "; "
                        + Spelling.hint(name, groups.stream().map(nameOf).toList())));
    }
}
