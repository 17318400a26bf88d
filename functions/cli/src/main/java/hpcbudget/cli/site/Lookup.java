package hpcbudget.cli.site;

import hpcbudget.core.app.Settings;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.store.StoreReader;
import hpcbudget.formats.input.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds what a command is about, or says why it cannot. */
public final class Lookup {
    private Lookup() {}

    public static CycleStatus lastCycle(StoreReader store) {
        return CycleStatus.SHELF
                .read(store)
                .orElseThrow(() -> new UnavailableException("No cycle has run yet. Start one with hpcbudget run."));
    }

    /** A group, then the department whose limits bind it too, if there is one. */
    public static List<GroupStatus> withDepartment(CycleStatus status, Settings settings, GroupStatus group) {
        Optional<GroupName> parent = settings.parentOf(group.group().name(), status.today());
        return Stream.concat(
                        Stream.of(group),
                        status.groups().stream()
                                .filter(each ->
                                        parent.equals(Optional.of(each.group().name()))))
                .toList();
    }

    public static GroupStatus group(CycleStatus status, String name) {
        return named(name, status.groups(), each -> each.group().name());
    }

    public static Group group(GroupDirectory roster, String name) {
        return named(name, roster.groups(), Group::name);
    }

    private static <T> T named(String name, Collection<T> groups, Function<T, GroupName> nameOf) {
        return groups.stream()
                .filter(each -> nameOf.apply(each).folded().equals(GroupName.fold(name)))
                .findFirst()
                .orElseThrow(() -> new BadInputException("there is no group " + Text.quote(name) + "; "
                        + Spelling.hint(name, groups.stream().map(nameOf).toList())));
    }
}
