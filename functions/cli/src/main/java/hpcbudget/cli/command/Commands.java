package hpcbudget.cli.command;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.cli.command.fund.CapCommand;
import hpcbudget.cli.command.fund.FundsCommand;
import hpcbudget.cli.command.ledger.AdjustCommand;
import hpcbudget.cli.command.ledger.AuditCommand;
import hpcbudget.cli.command.ledger.ChargebackCommand;
import hpcbudget.cli.command.ledger.MoveCommand;
import hpcbudget.cli.command.ledger.RefundCommand;
import hpcbudget.cli.command.ledger.StatementCommand;
import hpcbudget.cli.command.ledger.TransferCommand;
import hpcbudget.cli.command.order.BoostCommand;
import hpcbudget.cli.command.order.ClustersCommand;
import hpcbudget.cli.command.order.FreezeCommand;
import hpcbudget.cli.command.order.ReleaseCommand;
import hpcbudget.cli.command.order.ResizeCommand;
import hpcbudget.cli.command.order.ResumeCommand;
import hpcbudget.cli.command.order.RetireCommand;
import hpcbudget.cli.command.order.UnfreezeCommand;
import hpcbudget.cli.command.portal.ServeCommand;
import hpcbudget.cli.command.portal.TokenCommand;
import hpcbudget.cli.command.setup.ConfigCommand;
import hpcbudget.cli.command.setup.DemoCommand;
import hpcbudget.cli.command.setup.DoctorCommand;
import hpcbudget.cli.command.setup.ExportCommand;
import hpcbudget.cli.command.setup.ImportCommand;
import hpcbudget.cli.command.setup.InitCommand;
import hpcbudget.cli.command.setup.RatesCommand;
import hpcbudget.cli.command.setup.RestoreCommand;
import hpcbudget.cli.command.setup.RewindCommand;
import hpcbudget.cli.command.setup.RunCommand;
import hpcbudget.cli.command.status.CostCommand;
import hpcbudget.cli.command.status.ExplainCommand;
import hpcbudget.cli.command.status.HistoryCommand;
import hpcbudget.cli.command.status.QuoteCommand;
import hpcbudget.cli.command.status.ReportCommand;
import hpcbudget.cli.command.status.StatusCommand;
import hpcbudget.cli.command.status.UsageCommand;
import hpcbudget.cli.command.status.WasteCommand;
import hpcbudget.cli.command.trace.ChargeCommand;
import hpcbudget.cli.command.trace.ReplayCommand;
import hpcbudget.cli.site.LocalInstallation;
import hpcbudget.cli.terminal.Console;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.UnknownGroupException;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.LeaseHeldException;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.formats.input.Spelling;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ScopeType;

/** The {@code hpcbudget} command. It exits with 0 when done, 1 when work failed, and 2 on bad input. */
@Command(
        name = "hpcbudget",
        description = "Keeps each group on a Slurm cluster inside its budget.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Commands.Version.class)
public final class Commands {
    private Commands() {}

    public static int execute(Console console, String... arguments) {
        if (arguments.length > 0 && arguments[0].equals("status")) {
            // The second core has nothing else to do while the arguments are parsed.
            new Thread(LocalInstallation::prepareToReadStatus).start();
        }
        GlobalOptions global = new GlobalOptions(console);
        CommandLine line = new CommandLine(new Commands()).addMixin("common", global);
        needed(
                        arguments,
                        new DemoCommand(global),
                        new ServeCommand(global),
                        new TokenCommand(global),
                        new InitCommand(global),
                        new ConfigCommand(global),
                        new DoctorCommand(global),
                        new RunCommand(global),
                        new StatusCommand(global),
                        new HistoryCommand(global),
                        new UsageCommand(global),
                        new CostCommand(global),
                        new WasteCommand(global),
                        new ChargeCommand(global),
                        new RatesCommand(global),
                        new StatementCommand(global),
                        new AdjustCommand(global),
                        new TransferCommand(global),
                        new RefundCommand(global),
                        new FundsCommand(global),
                        new MoveCommand(global),
                        new CapCommand(global),
                        new ExplainCommand(global),
                        new QuoteCommand(global),
                        new BoostCommand(global),
                        new FreezeCommand(global),
                        new UnfreezeCommand(global),
                        new RetireCommand(global),
                        new ReleaseCommand(global),
                        new ResumeCommand(global),
                        new AuditCommand(global),
                        new ResizeCommand(global),
                        new ClustersCommand(global),
                        new ReportCommand(global),
                        new ReplayCommand(global),
                        new ChargebackCommand(global),
                        new ImportCommand(global),
                        new ExportCommand(global),
                        new RestoreCommand(global),
                        new RewindCommand(global),
                        new CompletionCommand(line))
                .forEach(line::addSubcommand);
        Converters.register(line);
        int status = line.setOut(console.out())
                .setErr(console.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((failure, unused) -> misused(failure))
                .setExecutionExceptionHandler((failure, command, unused) -> failed(failure, command.getErr()))
                .execute(arguments);
        console.out().flush();
        console.err().flush();
        return status;
    }

    /** Reading every command's options takes longer than most commands do, so one that is named first is read alone. */
    private static List<Object> needed(String[] arguments, Object... commands) {
        return Stream.of(commands)
                .filter(command -> arguments.length > 0
                        && !(command instanceof CompletionCommand)
                        && command.getClass()
                                .getAnnotation(Command.class)
                                .name()
                                .equals(arguments[0]))
                .findFirst()
                .map(List::of)
                .orElse(List.of(commands));
    }

    private static int misused(CommandLine.ParameterException failure) {
        CommandLine command = failure.getCommandLine();
        command.getErr().println("error: " + failure.getMessage());
        if (command.getSubcommands().isEmpty()) {
            CommandLine.UnmatchedArgumentException.printSuggestions(failure, command.getErr());
            command.getErr().println("See " + command.getCommandSpec().qualifiedName() + " --help.");
        } else {
            command.usage(command.getErr());
        }
        return ExitCode.USAGE;
    }

    private static int failed(Exception failure, PrintWriter err) throws Exception {
        if (!(failure instanceof BadInputException
                || failure instanceof UnavailableException
                || failure instanceof LeaseHeldException)) {
            throw failure;
        }
        err.println("error: " + failure.getMessage()
                + (failure instanceof UnknownGroupException unknown
                        ? "; " + Spelling.hint(unknown.name(), unknown.known())
                        : ""));
        return failure instanceof BadInputException ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {
                "hpcbudget "
                        + requireNonNullElse(Commands.class.getPackage().getImplementationVersion(), "(not packaged)")
            };
        }
    }
}
