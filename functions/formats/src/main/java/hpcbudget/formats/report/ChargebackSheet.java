package hpcbudget.formats.report;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.finance.Bridge;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.report.finance.Journal;
import hpcbudget.core.report.finance.Subtotals;
import java.util.List;
import java.util.stream.Stream;

/** A chargeback as a spreadsheet opens it. */
public final class ChargebackSheet {
    public static final List<String> HEADER = List.of("month", "line", "costCentre", "group", "user", "usd");

    private static final List<String> SUMMARY_HEADER = List.of("month", "state", "awsAccount", "part", "name", "usd");

    private ChargebackSheet() {}

    public static List<List<Object>> rows(Chargeback month) {
        return month.lines().stream()
                .map(line -> List.<Object>of(
                        line.month(),
                        (line.month().equals(month.month()) ? "" : "adjustment: ") + Text.word(line.kind()),
                        line.costCentre(),
                        line.group(),
                        line.user(),
                        line.amount()))
                .toList();
    }

    public static String statement(Chargeback month) {
        return month.month() + " (" + (month.state() + " " + month.closed()).strip() + ")"
                + (month.invoice().accounts().isEmpty()
                        ? ""
                        : ", AWS account " + Text.list(month.invoice().accounts())) + ". Groups are charged "
                + month.basis() + ". Adjustments aside, the lines add up to the account's total of "
                + month.accountTotal()
                + (month.onPremises().isZero()
                        ? "."
                        : ", apart from " + month.onPremises()
                                + " for clusters on the premises, which is on no invoice.");
    }

    /** Every row carries the basis, so that the file stays one table. */
    public static String csv(Chargeback month) {
        return Csv.of(
                Stream.concat(HEADER.stream(), Stream.of("basis")).toList(),
                rows(month).stream()
                        .map(row -> Stream.concat(row.stream(), Stream.of(month.basis()))
                                .toList()));
    }

    /** The subtotals and the bridge. They are kept apart from the lines, which scripts add up. */
    public static String summaryCsv(Chargeback month) {
        return Csv.of(SUMMARY_HEADER, summary(month).stream());
    }

    public static byte[] xlsx(Chargeback month) {
        return Xlsx.of(List.of(
                new Xlsx.Sheet(month.month().toString(), statement(month), HEADER, rows(month)),
                new Xlsx.Sheet("Summary", statement(month), SUMMARY_HEADER, summary(month))));
    }

    public static String csv(Journal journal) {
        return Csv.of(journal.header(), journal.rows().stream());
    }

    private static List<List<Object>> summary(Chargeback month) {
        Stream<List<Object>> codes = Subtotals.of(month).codes().entrySet().stream()
                .map(code -> summaryRow(month, "code", code.getKey(), code.getValue()));
        Stream<List<Object>> bridge = Bridge.of(month).steps().stream()
                .map(step -> summaryRow(
                        month, step.kind().isTotal() ? "total" : "bridge", Text.word(step.kind()), step.amount()));
        return Stream.concat(codes, bridge).toList();
    }

    private static List<Object> summaryRow(Chargeback month, String part, String name, Money amount) {
        return List.of(
                month.month(), month.state(), String.join(" ", month.invoice().accounts()), part, name, amount);
    }
}
