package hpcbudget.cli.command.status;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.site.Lookup;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.StatusText;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.formats.api.StatusJson;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "status",
        description = "Show what the last cycle found.",
        footer = "%nExample: hpcbudget status geo --stack hpcbudget-lab")
public final class StatusCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "GROUP", description = "Show one group, with its arithmetic.")
    private @Nullable String group;

    private final GlobalOptions common;

    public StatusCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public void run() {
        try (Installation site = common.site()) {
            CycleStatus all = Lookup.lastCycle(site.store());
            CycleStatus shown = group == null ? all : all.only(Lookup.group(all, group));
            common.print(StatusJson.of(shown), () -> StatusText.of(shown, group != null));
            common.report(shown.problems());
        }
    }
}
