package hpcbudget.portal.api;

import hpcbudget.core.report.finance.FundStatement;
import hpcbudget.formats.api.FundJson;
import hpcbudget.formats.report.Csv;
import hpcbudget.formats.report.Xlsx;
import java.util.List;

/** A statement in dollars, as a file. */
final class StatementSheet {
    public static final List<String> HEADER =
            List.of("date", "kind", "fund", "code", "user", "amount", "balance", "note");

    private StatementSheet() {}

    public static String csv(FundStatement statement) {
        return Csv.of(HEADER, rows(statement).stream());
    }

    public static byte[] xlsx(FundStatement statement) {
        FundJson.Statement json = FundJson.Statement.of(statement);
        return Xlsx.of(
                "Statement",
                "Statement of " + json.name() + " in dollars, " + json.start() + " to " + json.end() + ".",
                HEADER,
                rows(statement));
    }

    private static List<List<Object>> rows(FundStatement statement) {
        return FundJson.Statement.of(statement).lines().stream()
                .map(line -> List.<Object>of(
                        line.date(),
                        line.kind(),
                        line.fund(),
                        line.code(),
                        line.user(),
                        line.amount(),
                        line.balance(),
                        line.note()))
                .toList();
    }
}
