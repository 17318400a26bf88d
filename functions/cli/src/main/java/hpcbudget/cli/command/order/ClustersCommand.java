package hpcbudget.cli.command.order;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.ClusterService;
import hpcbudget.core.app.service.Reason;
import java.time.Instant;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "clusters", description = "Work with a site's clusters.")
public final class ClustersCommand {
    private final GlobalOptions global;

    public ClustersCommand(GlobalOptions global) {
        this.global = global;
    }

    @Command(
            name = "retire",
            description =
                    "Free the shares of a cluster that is gone for good, and keep its history. resume --cluster undoes it.",
            footer = "%nExample: hpcbudget clusters retire old --reason \"replaced by new\"")
    int retire(
            @Parameters(paramLabel = "NAME", description = "The cluster.") String name,
            @Option(names = "--reason", required = true, description = "Why, for the audit trail.") String reason) {
        Reason why = new Reason(reason);
        Optional<Instant> at = global.at(false);
        return global.printer().show(global.ask(ClusterService::new, service -> service.retire(name, why, at)));
    }
}
