package hpcbudget.cli.command.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.OptionChecks;
import hpcbudget.cli.terminal.StatementText;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.app.service.StatementService;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.ledger.BalanceUnit;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "statement",
        description = "Show the ledger of a group, a fund or a member, with a running balance.",
        footer = "%nExample: hpcbudget statement geo --from 2025-03-01")
public final class StatementCommand implements Runnable {

    @Parameters(paramLabel = "GROUP", description = "The group.")
    private String group = "";

    @Option(names = "--from", paramLabel = "DATE", description = "Leave out earlier lines.")
    private @Nullable LocalDate from;

    @Option(
            names = "--to",
            paramLabel = "DATE",
            description = "The last day. An earlier allocation is shown if it held then.")
    private LocalDate to = LocalDate.MAX;

    @Option(names = "--csv", description = "Print CSV.")
    private boolean csv;

    @Option(names = "--out", paramLabel = "FILE", description = "Also write it to a .csv or .xlsx file.")
    private @Nullable Path out;

    @Option(names = "--fund", paramLabel = "FUND", description = "Only this fund's lines.")
    private @Nullable String fund;

    @Option(names = "--user", paramLabel = "USER", description = "Only this member's cost.")
    private @Nullable String user;

    @Option(
            names = "--unit",
            description = "usd or units. Default: units for a group with an allocation, and otherwise usd.")
    private @Nullable BalanceUnit unit;

    private final GlobalOptions global;

    public StatementCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        OptionChecks.requireCsvOrXlsx(out);
        boolean narrowed = fund != null || user != null;
        if (narrowed && unit == BalanceUnit.UNITS) {
            throw new BadInputException("the statement of a fund or a member is in dollars; leave out --unit");
        }
        StatementText statement = global.ask(
                StatementService::new,
                service -> (unit == null ? !narrowed && service.hasAllocation(group) : unit == BalanceUnit.UNITS)
                        ? StatementText.inUnits(
                                service.of(group, from == null ? LocalDate.MIN : from, to), service.unitName())
                        : StatementText.inDollars(
                                service.inDollars(
                                        group,
                                        Optional.ofNullable(fund),
                                        Optional.ofNullable(user),
                                        Optional.ofNullable(from),
                                        to),
                                user != null));
        TextTable table = statement.table();
        if (out != null) {
            global.files()
                    .write(
                            out,
                            out.toString().endsWith(".csv")
                                    ? table.csv().getBytes(UTF_8)
                                    : table.xlsx("Statement", statement.title()));
        }
        global.printer().print(statement.json(), () -> csv ? table.csv() : statement.text());
    }
}
