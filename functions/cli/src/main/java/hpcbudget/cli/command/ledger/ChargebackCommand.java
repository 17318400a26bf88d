package hpcbudget.cli.command.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.app.service.MonthEndService;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.formats.api.LedgerJson;
import hpcbudget.formats.report.ChargebackSheet;
import java.nio.file.Path;
import java.time.Instant;
import java.time.YearMonth;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "chargeback",
        description = "Show a month's cost by cost centre, group and user, reconciled to the account's total.",
        footer = "%nExample: hpcbudget chargeback --month 2025-03 --out march.xlsx")
public final class ChargebackCommand implements Runnable {

    @Option(names = "--month", required = true, paramLabel = "YYYY-MM", description = "The month.")
    private String month = "";

    @Option(names = "--out", paramLabel = "FILE", description = "Also write it to a .csv or .xlsx file.")
    private @Nullable Path out;

    @Option(names = "--close", description = "Close the month, so that it reads the same for ever.")
    private boolean close;

    private final GlobalOptions global;

    public ChargebackCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        if (!month.matches("20\\d\\d-(0[1-9]|1[0-2])")) {
            throw new BadInputException("--month: " + Text.quote(month) + " is not a month; write it as in 2025-03");
        }
        if (out != null && !out.toString().matches(".*\\.(csv|xlsx)")) {
            throw new BadInputException("--out: name a file that ends in .csv or .xlsx");
        }
        Optional<Instant> at = global.at(false);
        YearMonth which = YearMonth.parse(month);
        Chargeback result = global.ask(
                MonthEndService::new, service -> close ? service.close(which, at) : service.chargeback(which, at));
        if (out != null) {
            global.write(
                    out,
                    out.toString().endsWith(".csv")
                            ? ChargebackSheet.csv(result).getBytes(UTF_8)
                            : ChargebackSheet.xlsx(result));
        }
        TextTable table = new TextTable("Month", "Line", "Cost centre", "Group", "User", "Amount");
        ChargebackSheet.rows(result).forEach(row -> table.add(row.toArray()));
        global.print(LedgerJson.Month.of(result), () -> ChargebackSheet.statement(result) + "\n\n" + table);
    }
}
