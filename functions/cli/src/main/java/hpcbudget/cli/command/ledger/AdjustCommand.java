package hpcbudget.cli.command.ledger;

import hpcbudget.cli.terminal.GlobalOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "adjust",
        description = "Add to a group's balance, or with a negative amount take from it.",
        footer = "%nExample: hpcbudget adjust geo 500 --reason \"pilot study\" --id pilot-1")
public final class AdjustCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "GROUP", description = "The group.")
    private String group = "";

    @Parameters(
            index = "1",
            paramLabel = "AMOUNT",
            description = "Service units for an allocation, dollars for a paced budget or a fund.")
    private String amount = "";

    @Option(
            names = "--fund",
            paramLabel = "FUND",
            description = "The open fund to change. Default: the paced budget, or else the fund that pays first.")
    private @Nullable String fund;

    @Mixin
    private EntryOptions options = new EntryOptions();

    private final GlobalOptions global;

    public AdjustCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        long micros = EntryOptions.amount(amount);
        options.enter(
                global,
                (service, request) -> fund == null
                        ? service.adjust(request, group, micros)
                        : service.adjust(request, group, fund, micros));
    }
}
