package hpcbudget.cli.command.setup;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.doctor.RateDraft;
import hpcbudget.core.app.service.OperationsService;
import hpcbudget.formats.api.ApiMapper;
import hpcbudget.formats.report.RateDraftText;
import picocli.CommandLine.Command;

@Command(name = "rates", description = "Work with the rates for service units.")
public final class RatesCommand {
    private final GlobalOptions global;

    public RatesCommand(GlobalOptions global) {
        this.global = global;
    }

    @Command(
            name = "suggest",
            description =
                    "Draft node types from the cluster's nodes and their prices, with matching weights for Slurm.",
            footer = "%nExample: hpcbudget rates suggest --stack hpcbudget-lab")
    void suggest() {
        RateDraft draft = global.ask(OperationsService::new, OperationsService::draftRates);
        global.printer().print(ApiMapper.INSTANCE.json(draft), () -> RateDraftText.of(draft));
    }
}
