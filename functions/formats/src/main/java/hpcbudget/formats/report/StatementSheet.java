package hpcbudget.formats.report;

import hpcbudget.formats.api.FundJson;
import java.util.List;

/** A statement in dollars, as a table. */
public final class StatementSheet {
    public static final List<String> HEADER =
            List.of("date", "kind", "fund", "code", "user", "amount", "balance", "note");

    private StatementSheet() {}

    public static String csv(FundJson.Statement statement) {
        return Csv.of(HEADER, rows(statement).stream());
    }

    public static byte[] xlsx(FundJson.Statement statement) {
        return Xlsx.of(
                "Statement",
                "Statement of " + statement.name() + " in dollars, " + statement.start() + " to " + statement.end()
                        + ".",
                HEADER,
                rows(statement));
    }

    public static List<List<Object>> rows(FundJson.Statement statement) {
        return statement.lines().stream()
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
