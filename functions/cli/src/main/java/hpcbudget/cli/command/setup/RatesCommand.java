package hpcbudget.cli.command.setup;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.doctor.RateDraft;
import hpcbudget.formats.api.ApiMapper;
import hpcbudget.formats.report.RateDraftText;
import picocli.CommandLine.Command;

@Command(name = "rates", description = "Work with the rates for service units.")
public final class RatesCommand {
    private final GlobalOptions common;

    public RatesCommand(GlobalOptions common) {
        this.common = common;
    }

    @Command(
            name = "suggest",
            description =
                    "Draft node types from the cluster's nodes and their prices, with matching weights for Slurm.",
            footer = "%nExample: hpcbudget rates suggest --stack hpcbudget-lab")
    void suggest() {
        try (Installation site = common.site()) {
            RateDraft draft = site.draftRates();
            common.print(ApiMapper.INSTANCE.json(draft), () -> RateDraftText.of(draft));
        }
    }
}
