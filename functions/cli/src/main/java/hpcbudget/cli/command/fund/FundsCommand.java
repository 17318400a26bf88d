package hpcbudget.cli.command.fund;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.app.service.StatusService;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.formats.api.FundJson;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "funds",
        description =
                "Show each fund's amount, spend, balance and dates, as of the last cycle. For one group, show its members too.",
        footer = "%nExample: hpcbudget funds geo")
public final class FundsCommand implements Runnable {
    @Parameters(arity = "0..1", paramLabel = "GROUP", description = "Only this group.")
    private @Nullable String group;

    private final GlobalOptions global;

    public FundsCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        FundJson.Groups report = FundJson.Groups.of(
                global.ask(StatusService::new, service -> service.funds(Optional.ofNullable(group))));
        global.printer()
                .print(
                        report,
                        () -> report.groups().isEmpty() ? "The last cycle found no funds." : text(report.groups()));
    }

    private String text(List<FundJson.GroupFunds> groups) {
        TextTable funds = new TextTable(
                "Group", "Fund", "Code", "Start", "End", "Amount", "Spent", "Lapsed", "Balance", "Available");
        TextTable members = new TextTable("Member", "Spent", "Available");
        for (FundJson.GroupFunds each : groups) {
            each.funds()
                    .forEach(fund -> funds.add(
                            each.name(),
                            fund.name(),
                            fund.code(),
                            fund.start(),
                            fund.end(),
                            fund.amount(),
                            fund.spent(),
                            fund.lapsed(),
                            fund.balance(),
                            fund.available()));
            if (!each.unfunded().isZero()) {
                funds.add(each.name(), FundRow.UNFUNDED, "", "", "", "", each.unfunded(), "", "", "");
            }
            each.users()
                    .forEach(user ->
                            members.add(user.name(), user.spent(), user.available() == null ? "" : user.available()));
        }
        return funds + (group == null || members.isEmpty() ? "" : "\n" + members);
    }
}
