package hpcbudget.cli.command.setup;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.ReasonOption;
import hpcbudget.core.app.service.OperationsService;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "rewind",
        description = "Take the store back to the present, after a cycle has run with a clock that was ahead.",
        footer = "%nExample: hpcbudget rewind --reason 'the clock said 2031'")
public final class RewindCommand implements Callable<Integer> {
    @Mixin
    private ReasonOption reason = new ReasonOption();

    private final GlobalOptions global;

    public RewindCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public Integer call() {
        return global.printer().show(global.ask(OperationsService::new, service -> service.rewind(reason.value())));
    }
}
