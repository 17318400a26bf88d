package hpcbudget.cli.command;

import hpcbudget.cli.site.Site;
import hpcbudget.core.status.Status;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = "Run one cycle: read the bill, decide, apply and mail.",
        footer = "%nExample: hpcbudget run --dry-run")
final class RunCommand implements Callable<Integer> {
    @Option(names = "--dry-run", description = "Show what would change. Nothing is recorded, applied or sent.")
    private boolean dryRun;

    private final Common common;

    RunCommand(Common common) {
        this.common = common;
    }

    @Override
    public Integer call() {
        Optional<Instant> at = common.at(dryRun);
        try (Site site = common.site()) {
            Status status = site.run(at, dryRun);
            if (at.filter(status.at()::isAfter).isPresent()) {
                common.note("warning: a cycle has already run for " + status.at()
                        + ", so this one did too. Time never goes back.");
            }
            return common.show(status);
        }
    }
}
