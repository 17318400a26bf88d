package hpcbudget.cli.command.ledger;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.MoveService;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "move",
        description = "Charge a job, or an amount, to another of its group's funds.",
        footer = "%nExample: hpcbudget move --job 4711 --to nih --reason \"charged to the wrong grant\"")
public final class MoveCommand implements Runnable {
    @Option(names = "--job", paramLabel = "JOBID", description = "A finished job, an array or one of its tasks.")
    private @Nullable String job;

    @Option(names = "--from", paramLabel = "FUND", description = "The fund that paid the amount, or unfunded.")
    private @Nullable String from;

    @Option(names = "--to", required = true, paramLabel = "FUND", description = "The fund that is to pay.")
    private String to = "";

    @Option(names = "--usd", paramLabel = "N", description = "The amount.")
    private @Nullable Money usd;

    @Option(
            names = "--on",
            paramLabel = "DATE",
            description = "The day on which the amount is moved. The fund that is to pay must be open then.")
    private @Nullable LocalDate on;

    @Option(names = "--group", paramLabel = "GROUP", description = "The group, if several have funds of those names.")
    private @Nullable String group;

    @Mixin
    private EntryOptions options = new EntryOptions();

    private final GlobalOptions global;

    public MoveCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        options.enter(global, MoveService::new, (service, request) -> {
            if (job != null && from == null && usd == null && on == null && group == null) {
                return service.job(request, job, to);
            }
            if (job == null && from != null && usd != null && on != null) {
                return service.amount(request, Optional.ofNullable(group), from, to, usd, on);
            }
            throw new BadInputException("name either a job with --job, or an amount with --from, --usd and --on");
        });
    }
}
