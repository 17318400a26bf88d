package hpcbudget.cli.command.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.cli.terminal.ChargebackText;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.OptionChecks;
import hpcbudget.core.app.service.MonthEndService;
import hpcbudget.core.app.service.Reason;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.formats.api.LedgerJson;
import hpcbudget.formats.input.Months;
import hpcbudget.formats.report.ChargebackSheet;
import java.nio.file.Path;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "chargeback",
        description = "Show a month's cost by code, group and user, with a bridge to AWS's invoice.",
        footer = "%nExample: hpcbudget chargeback --month 2025-03 --out march.xlsx")
public final class ChargebackCommand implements Runnable {

    @Option(names = "--month", required = true, paramLabel = "YYYY-MM", description = "The month.")
    private String month = "";

    @Option(names = "--out", paramLabel = "FILE", description = "Also write it to a .csv or .xlsx file.")
    private @Nullable Path out;

    @Option(names = "--close", description = "Close the month, so that it reads the same for ever.")
    private boolean close;

    @Option(names = "--reason", paramLabel = "WHY", description = "With --close: why a day that had jobs has no cost.")
    private @Nullable String reason;

    @Option(
            names = "--invoice",
            paramLabel = "USD",
            description = "The amount of AWS's invoice. With --close it is kept.")
    private @Nullable Money invoice;

    @Option(
            names = "--summary",
            paramLabel = "FILE",
            description = "Write the subtotals and the bridge to a .csv file.")
    private @Nullable Path summary;

    @Option(names = "--journal", paramLabel = "FILE", description = "Write a balanced journal to a .csv file.")
    private @Nullable Path journal;

    private final GlobalOptions global;

    public ChargebackCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        YearMonth which = Months.parse("--month", month);
        OptionChecks.requireCsvOrXlsx(out);
        requireCsv("--summary", summary);
        requireCsv("--journal", journal);
        List<Path> files = Stream.of(out, summary, journal)
                .flatMap(Stream::ofNullable)
                .map(file -> global.files().resolve(file).normalize())
                .toList();
        if (Set.copyOf(files).size() < files.size()) {
            throw new BadInputException(
                    "--out, --summary and --journal would replace each other; give each a file of its own");
        }
        if (reason != null && !close) {
            throw new BadInputException("--reason says why a month is closed; add --close");
        }
        Chargeback result = global.ask(MonthEndService::new, service -> drawUp(service, which));
        global.printer().print(LedgerJson.Month.of(result), () -> ChargebackText.of(result));
        if (result.daysWithoutCost() != null) {
            global.printer().note("Warning: in " + result.month() + ", " + result.daysWithoutCost() + ".");
        }
        if (journal != null && !result.isClosed()) {
            global.printer().note("Warning: the journal is a draft until " + result.month() + " is closed.");
        }
    }

    private Chargeback drawUp(MonthEndService service, YearMonth which) {

        Optional<Money> amount = Optional.ofNullable(invoice).map(Money::rounded);
        Chargeback found = close
                ? service.close(which, amount, Optional.ofNullable(reason).map(Reason::new), global.at(false))
                : service.chargeback(which, global.at(false));
        Chargeback result = amount.map(found::withInvoice).orElse(found);
        if (out != null) {
            global.files()
                    .write(
                            out,
                            out.toString().endsWith(".csv")
                                    ? ChargebackSheet.csv(result).getBytes(UTF_8)
                                    : ChargebackSheet.xlsx(result));
        }
        if (summary != null) {
            global.files().write(summary, ChargebackSheet.summaryCsv(result));
        }
        if (journal != null) {
            global.files().write(journal, ChargebackSheet.csv(service.journal(result)));
        }
        return result;
    }

    private static void requireCsv(String option, @Nullable Path file) {
        if (file != null && !file.toString().endsWith(".csv")) {
            throw new BadInputException(option + ": name a file that ends in .csv");
        }
    }
}
