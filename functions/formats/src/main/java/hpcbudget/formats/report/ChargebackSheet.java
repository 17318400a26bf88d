package hpcbudget.formats.report;

import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.formats.input.Spelling;
import java.util.List;
import java.util.stream.Stream;

/** A chargeback as a spreadsheet opens it. */
public final class ChargebackSheet {
    public static final List<String> HEADER = List.of("month", "line", "costCentre", "group", "user", "usd");

    private ChargebackSheet() {}

    public static List<List<Object>> rows(Chargeback month) {
        return month.lines().stream()
                .map(line -> List.<Object>of(
                        line.month(),
                        (line.month().equals(month.month()) ? "" : "adjustment: ") + Spelling.of(line.kind()),
                        line.costCentre(),
                        line.group(),
                        line.user(),
                        line.amount()))
                .toList();
    }

    public static String statement(Chargeback month) {
        return month.month() + " ("
                + (!month.closed().isEmpty() ? "closed " + month.closed() : month.estimated() ? "estimated" : "open")
                + "). Groups are charged " + month.basis()
                + ". Adjustments aside, the lines add up to the account's total of " + month.accountTotal()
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

    public static byte[] xlsx(Chargeback month) {
        return Xlsx.of(month.month().toString(), statement(month), HEADER, rows(month));
    }
}
