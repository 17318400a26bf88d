package hpcbudget.cli.command;

import hpcbudget.cli.site.Site;
import hpcbudget.core.doctor.RateDraft;
import hpcbudget.formats.api.ApiMapper;
import hpcbudget.formats.report.RateDraftText;
import picocli.CommandLine.Command;

@Command(name = "rates", description = "Work with the rates for service units.")
final class RatesCommand {
    private final Common common;

    RatesCommand(Common common) {
        this.common = common;
    }

    @Command(
            name = "suggest",
            description =
                    "Draft node types from the cluster's nodes and their prices, with matching weights for Slurm.",
            footer = "%nExample: hpcbudget rates suggest --stack hpcbudget-lab")
    void suggest() {
        try (Site site = common.site()) {
            RateDraft draft = site.draftRates();
            common.print(ApiMapper.INSTANCE.json(draft), () -> RateDraftText.of(draft));
        }
    }
}
