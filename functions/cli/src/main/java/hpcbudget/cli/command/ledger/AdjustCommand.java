package hpcbudget.cli.command.ledger;

import hpcbudget.cli.terminal.GlobalOptions;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "adjust",
        description = "Add to a group's balance, or with a negative amount take from it.",
        footer = "%nExample: hpcbudget adjust geo 500 --reason \"pilot study\" --id pilot-1")
public final class AdjustCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "GROUP", description = "The group.")
    private String group = "";

    @Parameters(
            index = "1",
            paramLabel = "AMOUNT",
            description = "Service units for an allocation, dollars for a paced budget.")
    private String amount = "";

    @Mixin
    private EntryOptions options = new EntryOptions();

    private final GlobalOptions global;

    public AdjustCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public Integer call() {
        long micros = EntryOptions.amount(amount);
        return options.enter(global, (service, request) -> service.adjust(request, group, micros));
    }
}
