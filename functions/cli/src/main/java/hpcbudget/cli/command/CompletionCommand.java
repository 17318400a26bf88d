package hpcbudget.cli.command;

import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "completion",
        description = "Print a script that completes commands and options in bash or zsh.",
        footer = "%nExample: source <(hpcbudget completion)")
final class CompletionCommand implements Runnable {
    private final CommandLine commands;

    CompletionCommand(CommandLine commands) {
        this.commands = commands;
    }

    @Override
    public void run() {
        commands.getOut().print(AutoComplete.bash(commands.getCommandName(), commands));
    }
}
