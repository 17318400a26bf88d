package hpcbudget.cli.command;

import hpcbudget.cli.site.Site;
import hpcbudget.core.status.Status;
import hpcbudget.formats.api.StatusJson;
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
            Status all = Lookup.lastCycle(site.store());
            Status shown = group == null ? all : all.only(Lookup.group(all, group));
            common.print(StatusJson.of(shown), () -> StatusText.of(shown, group != null));
            common.report(shown.problems());
        }
    }
}
