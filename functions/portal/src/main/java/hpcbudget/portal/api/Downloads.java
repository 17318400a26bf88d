package hpcbudget.portal.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.core.app.service.MonthEndService;
import hpcbudget.core.app.service.StatementService;
import hpcbudget.core.common.Money;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.formats.api.FundJson;
import hpcbudget.formats.report.ChargebackSheet;
import hpcbudget.formats.report.StatementSheet;
import hpcbudget.portal.http.Response;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.route.Parameter;
import hpcbudget.portal.route.Route;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** The routes that answer with a file. */
public final class Downloads {
    public static final String STATEMENT = "/groups/{group}/statement";
    public static final String CHARGEBACK = "/months/{month}/chargeback";
    public static final String SUMMARY = "/months/{month}/summary.csv";
    public static final String JOURNAL = "/months/{month}/journal.csv";

    public static final List<Parameter> INVOICE = List.of(
            Parameter.amount("invoice", "The invoice's total in dollars").optional());

    static final List<Parameter> STATEMENT_OF = List.of(
            Parameter.text("fund", "Only this fund").optional(),
            Parameter.text("user", "Only this member").optional(),
            Parameter.date("from", "First day").optional(),
            Parameter.date("to", "Last day").optional());

    private static final String CSV = "text/csv; charset=utf-8";
    private static final String XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

    private Downloads() {}

    public static List<Route> routes() {
        return List.of(
                Route.file(
                        STATEMENT + ".csv",
                        "A statement as CSV.",
                        STATEMENT_OF,
                        call -> csv(call.group() + "-statement.csv", StatementSheet.csv(statement(call)))),
                Route.file(
                        STATEMENT + ".xlsx",
                        "A statement as a workbook.",
                        STATEMENT_OF,
                        call -> Response.download(
                                call.group() + "-statement.xlsx", XLSX, StatementSheet.xlsx(statement(call)))),
                Route.file(
                        CHARGEBACK + ".csv",
                        "A month's chargeback as CSV.",
                        List.of(),
                        call -> csv("chargeback-" + call.month() + ".csv", ChargebackSheet.csv(chargeback(call)))),
                Route.file(
                        CHARGEBACK + ".xlsx",
                        "A month's chargeback as a workbook, with its subtotals and bridge.",
                        INVOICE,
                        call -> Response.download(
                                "chargeback-" + call.month() + ".xlsx", XLSX, ChargebackSheet.xlsx(chargeback(call)))),
                Route.file(
                        SUMMARY,
                        "A month's subtotals by code and its bridge to the invoice, as CSV.",
                        INVOICE,
                        call -> csv("summary-" + call.month() + ".csv", ChargebackSheet.summaryCsv(chargeback(call)))),
                Route.file(
                        JOURNAL,
                        "A month's journal as CSV, in the columns of the configuration. It is a draft until the month is closed.",
                        List.of(),
                        call -> csv(
                                "journal-" + call.month() + ".csv",
                                ChargebackSheet.csv(
                                        call.visit().ask(MonthEndService::new).journal(chargeback(call))))));
    }

    static FundJson.Statement statement(Call call) {
        return FundJson.Statement.of(call.visit()
                .ask(StatementService::new)
                .inDollars(
                        call.groupPage().status().group().name().toString(),
                        call.given("fund"),
                        call.given("user"),
                        call.date("from"),
                        call.date("to").orElse(LocalDate.MAX)));
    }

    /** An invoice that the call gives is compared with the month, and not stored. */
    public static Chargeback chargeback(Call call) {
        Chargeback month = call.visit().ask(MonthEndService::new).chargeback(call.month(), Optional.empty());
        return call.checked(INVOICE)
                .given("invoice")
                .map(Money::of)
                .map(month::withInvoice)
                .orElse(month);
    }

    private static Response csv(String name, String text) {
        return Response.download(name, CSV, text.getBytes(UTF_8));
    }
}
