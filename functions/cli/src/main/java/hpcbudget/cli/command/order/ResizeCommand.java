package hpcbudget.cli.command.order;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.site.Leases;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.policy.resize.ResizeState;
import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(name = "resize", description = "Work with the cluster's ceiling.")
public final class ResizeCommand {
    private final GlobalOptions common;

    public ResizeCommand(GlobalOptions common) {
        this.common = common;
    }

    @Command(
            name = "reset",
            description =
                    "Lift what quota errors have lowered, release the jobs that were held, and reopen what the termination policy closed.",
            footer = "%nExample: hpcbudget resize reset --stack hpcbudget-lab")
    int reset() {
        Optional<Instant> at = common.at(false);
        try (Installation site = common.site()) {
            if (site.settings().resize().isEmpty()) {
                throw new BadInputException("the configuration has no resize section, so there is nothing to reset");
            }
            Instant now = common.timeOfRecord();
            try (StoreSession session = Leases.await(site.store())) {
                session.commit(List.of(
                        ResizeState.SHELF.put(ResizeState.read(session, now).reset(now)),
                        new AuditEvent(now, site.caller(), "reset resizing").write()));
            }
            return common.show(site.run(at, false));
        }
    }
}
