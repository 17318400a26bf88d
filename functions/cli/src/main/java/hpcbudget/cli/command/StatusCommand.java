package hpcbudget.cli.command;

import hpcbudget.cli.site.Site;
import hpcbudget.core.settings.Settings;
import hpcbudget.core.status.GroupStatus;
import hpcbudget.core.status.Status;
import hpcbudget.core.store.Records;
import hpcbudget.core.value.BadInput;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.Text;
import hpcbudget.core.value.Unavailable;
import hpcbudget.formats.input.Spelling;
import hpcbudget.formats.report.StatusReport;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        description = "Show what the last cycle found.",
        footer = "%nExample: hpcbudget status geo --stack hpcbudget-lab")
final class StatusCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "GROUP", description = "Show one group, with its arithmetic.")
    private @Nullable String group;

    private final Common common;

    StatusCommand(Common common) {
        this.common = common;
    }

    @Override
    public void run() {
        try (Site site = common.site()) {
            Status all = last(site.store());
            Status shown = group == null ? all : all.only(find(all, group));
            common.print(StatusReport.of(shown), () -> StatusText.of(shown, group != null));
            common.report(shown.problems());
        }
    }

    static Status last(Records store) {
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

    static GroupStatus find(Status status, String name) {
        return status.groups().stream()
                .filter(each -> each.group().name().folded().equals(GroupName.fold(name)))
                .findFirst()
                .orElseThrow(() -> new BadInput("there is no group " + Text.quote(name) + "; "
                        + Spelling.hint(
                                name,
                                status.groups().stream()
                                        .map(each -> each.group().name().toString())
                                        .toList())));
    }
}
