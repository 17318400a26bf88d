package hpcbudget.cli.command.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.site.Leases;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.input.Spelling;
import hpcbudget.formats.report.ChargebackSheet;
import java.nio.file.Path;
import java.time.Instant;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "chargeback",
        description = "Show a month's cost by cost centre, group and user, reconciled to the account's total.",
        footer = "%nExample: hpcbudget chargeback --month 2025-03 --out march.xlsx")
public final class ChargebackCommand implements Runnable {
    record Report(
            YearMonth month, String basis, boolean estimated, boolean closed, Money accountTotal, List<Line> lines) {}

    record Line(YearMonth month, String kind, String costCentre, String group, String user, Money usd) {}

    @Option(names = "--month", required = true, paramLabel = "YYYY-MM", description = "The month.")
    private String month = "";

    @Option(names = "--out", paramLabel = "FILE", description = "Also write it to a .csv or .xlsx file.")
    private @Nullable Path out;

    @Option(names = "--close", description = "Close the month, so that it reads the same for ever.")
    private boolean close;

    private final GlobalOptions common;

    public ChargebackCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public void run() {
        if (!month.matches("20\\d\\d-(0[1-9]|1[0-2])")) {
            throw new BadInputException("--month: " + Text.quote(month) + " is not a month; write it as in 2025-03");
        }
        if (out != null && !out.toString().matches(".*\\.(csv|xlsx)")) {
            throw new BadInputException("--out: name a file that ends in .csv or .xlsx");
        }
        Chargeback result = drawUp(YearMonth.parse(month));
        if (out != null) {
            common.write(
                    out,
                    out.toString().endsWith(".csv")
                            ? ChargebackSheet.csv(result).getBytes(UTF_8)
                            : ChargebackSheet.xlsx(result));
        }
        TextTable table = new TextTable("Month", "Line", "Cost centre", "Group", "User", "Amount");
        ChargebackSheet.rows(result).forEach(row -> table.add(row.toArray()));
        common.print(
                new Report(
                        result.month(),
                        result.basis(),
                        result.estimated(),
                        !result.closed().isEmpty(),
                        result.accountTotal(),
                        result.lines().stream()
                                .map(line -> new Line(
                                        line.month(),
                                        Spelling.of(line.kind()),
                                        line.costCentre(),
                                        line.group(),
                                        line.user(),
                                        line.amount()))
                                .toList()),
                () -> ChargebackSheet.statement(result) + "\n\n" + table);
    }

    private Chargeback drawUp(YearMonth which) {
        Optional<Instant> at = common.at(false);
        try (Installation site = common.site()) {
            Chargeback result =
                    site.store().get(Chargeback.CLOSED, which.toString()).orElseGet(() -> site.chargeback(which, at));
            if (!close || !result.closed().isEmpty()) {
                return result;
            }
            try (StoreSession session = Leases.await(site.store())) {
                return result.close(session, site.caller(), common.timeOfRecord());
            }
        }
    }
}
