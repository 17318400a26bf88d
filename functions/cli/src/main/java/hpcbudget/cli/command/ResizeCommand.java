package hpcbudget.cli.command;

import hpcbudget.cli.site.Site;
import hpcbudget.core.order.Deed;
import hpcbudget.core.resize.ResizeState;
import hpcbudget.core.store.Session;
import hpcbudget.core.value.BadInput;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;

@Command(name = "resize", description = "Work with the cluster's ceiling.")
final class ResizeCommand {
    private final Common common;

    ResizeCommand(Common common) {
        this.common = common;
    }

    @Command(
            name = "reset",
            description =
                    "Lift what quota errors have lowered, release the jobs that were held, and reopen what the termination policy closed.",
            footer = "%nExample: hpcbudget resize reset --stack hpcbudget-lab")
    int reset() {
        Optional<Instant> at = common.at(false);
        try (Site site = common.site()) {
            if (site.settings().resize().isEmpty()) {
                throw new BadInput("the configuration has no resize section, so there is nothing to reset");
            }
            Instant now = common.timeOfRecord();
            try (Session session = Leases.await(site.store())) {
                session.commit(List.of(
                        ResizeState.SHELF.put(ResizeState.read(session, now).reset(now)),
                        new Deed(now, site.caller(), "reset resizing").write()));
            }
            return common.show(site.run(at, false));
        }
    }
}
