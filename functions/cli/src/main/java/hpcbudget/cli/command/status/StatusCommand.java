package hpcbudget.cli.command.status;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.StatusText;
import hpcbudget.core.app.service.StatusService;
import hpcbudget.core.report.status.CycleStatus;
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

    private final GlobalOptions global;

    public StatusCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        CycleStatus shown =
                global.ask(StatusService::new, service -> group == null ? service.status() : service.status(group));
        global.printer().printStatus(shown, group == null ? StatusText::of : StatusText::ofGroup);
        global.printer().report(shown.problems());
    }
}
