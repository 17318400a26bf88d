package hpcbudget.cli.terminal;

import hpcbudget.core.common.Text;
import hpcbudget.core.report.finance.Bridge;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.report.finance.Subtotals;
import hpcbudget.formats.report.ChargebackSheet;

/** A month's chargeback for a terminal: its lines, its subtotals, and the bridge to the invoice. */
public final class ChargebackText {
    private ChargebackText() {}

    public static String of(Chargeback month) {
        TextTable lines = new TextTable("Month", "Line", "Cost centre", "Group", "User", "Amount");
        ChargebackSheet.rows(month).forEach(row -> lines.add(row.toArray()));
        TextTable codes = new TextTable("Code", "Subtotal");
        Subtotals.of(month).codes().forEach((code, sum) -> codes.add(code.isEmpty() ? "(none)" : code, sum));
        TextTable bridge = new TextTable("Bridge to the invoice", "Amount");
        Bridge.of(month)
                .steps()
                .forEach(step -> bridge.add(
                        (step.kind().isTotal() ? "" : "  ") + step.kind().label(), step.amount()));
        return Text.oneLine(ChargebackSheet.statement(month)) + "\n\n" + lines + (codes.isEmpty() ? "" : "\n" + codes)
                + "\n" + bridge;
    }
}
