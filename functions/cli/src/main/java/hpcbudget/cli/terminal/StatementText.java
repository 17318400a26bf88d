package hpcbudget.cli.terminal;

import hpcbudget.core.app.service.StatementService;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.finance.FundStatement;
import hpcbudget.formats.api.FundJson;
import hpcbudget.formats.api.LedgerJson;
import hpcbudget.formats.report.StatementSheet;
import java.time.LocalDate;
import java.util.Optional;

/**
 * A statement in each of the forms that the command line gives it.
 *
 * @param closing the sentence after the table, or empty
 */
public record StatementText(Object json, String title, TextTable table, String closing) {
    /** All of it, in units for a group with an allocation. */
    public static StatementText whole(StatementService service, String group) {
        return service.hasAllocation(group)
                ? inUnits(service.of(group, LocalDate.MIN, LocalDate.MAX), service.unitName())
                : inDollars(
                        service.inDollars(group, Optional.empty(), Optional.empty(), Optional.empty(), LocalDate.MAX),
                        false);
    }

    public static StatementText inUnits(StatementService.Statement statement, String unitName) {
        LedgerJson.Statement json = LedgerJson.Statement.of(statement);
        TextTable table = new TextTable("Date", "Kind", "Amount", "Balance", "Note");
        json.lines().forEach(line -> table.add(line.date(), line.kind(), line.amount(), line.balance(), line.note()));
        return new StatementText(json, "Statement of " + json.name() + " in " + unitName + ".", table, "");
    }

    public static StatementText inDollars(FundStatement statement, boolean ofMember) {
        FundJson.Statement json = FundJson.Statement.of(statement);
        TextTable table = new TextTable(StatementSheet.HEADER.stream()
                .map(heading -> Character.toUpperCase(heading.charAt(0)) + heading.substring(1))
                .toList());
        StatementSheet.rows(json).forEach(row -> table.add(row.toArray()));
        String closing = ofMember
                ? "Spent: " + json.unfunded().minus(json.balance()) + "."
                : "Balance: " + json.balance() + "."
                        + (json.unfunded().isZero() ? "" : " Unfunded: " + json.unfunded() + ".");
        return new StatementText(json, statement.title(), table, closing);
    }

    public String text() {
        return Text.oneLine(title) + "\n\n" + table + (closing.isEmpty() ? "" : "\n" + closing);
    }
}
