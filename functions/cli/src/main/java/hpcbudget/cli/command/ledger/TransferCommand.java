package hpcbudget.cli.command.ledger;

import hpcbudget.cli.terminal.GlobalOptions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "transfer",
        description = "Move part of one group's balance to another.",
        footer = "%nExample: hpcbudget transfer bio geo 1000 --reason deadline --id t1")
public final class TransferCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "FROM", description = "The group that gives.")
    private String from = "";

    @Parameters(index = "1", paramLabel = "TO", description = "The group that gets.")
    private String to = "";

    @Parameters(
            index = "2",
            paramLabel = "AMOUNT",
            description = "Service units between allocations, dollars between paced budgets.")
    private String amount = "";

    @Mixin
    private EntryOptions options = new EntryOptions();

    private final GlobalOptions global;

    public TransferCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        long micros = EntryOptions.amount(amount);
        options.enter(global, (service, request) -> service.transfer(request, from, to, micros));
    }
}
