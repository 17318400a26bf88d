package hpcbudget.portal.api;

import static java.util.Comparator.comparing;

import hpcbudget.core.app.service.AuditService;
import hpcbudget.core.app.service.CentreOverview;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.formats.api.ApiMapper;
import hpcbudget.formats.api.FundJson;
import hpcbudget.formats.api.LedgerJson;
import hpcbudget.formats.api.PortalJson;
import hpcbudget.formats.api.StatusJson;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.route.Parameter;
import hpcbudget.portal.route.Route;
import java.time.LocalDate;
import java.util.List;

/** The routes that answer with JSON. */
public final class Reads {
    public static final List<Parameter> AUDIT_FILTERS = List.of(
            Parameter.date("from", "From").optional(),
            Parameter.date("to", "To").optional(),
            Parameter.text("by", "Who").optional(),
            Parameter.text("about", "About").optional());

    private Reads() {}

    public static List<Route> routes() {
        return List.of(
                Route.json(
                        "/me",
                        "Who you are, and your roles.",
                        List.of(),
                        PortalJson.Me.class,
                        call -> PortalJson.Me.of(call.visit().roles())),
                Route.json(
                        "/groups",
                        "The groups that you may see.",
                        List.of(),
                        PortalJson.GroupList.class,
                        call -> new PortalJson.GroupList(
                                call.visit().pages().asOf(),
                                call.visit().groups().stream()
                                        .map(PortalJson.GroupLine::of)
                                        .toList())),
                Route.json(
                        "/groups/{group}",
                        "One group, as hpcbudget status --json has it.",
                        List.of(),
                        StatusJson.GroupReport.class,
                        call -> StatusJson.group(call.groupPage().status())),
                Route.json(
                        "/groups/{group}/spending",
                        "Spend against pace, by member and by queue, and waste.",
                        List.of(),
                        PortalJson.Spending.class,
                        call -> PortalJson.Spending.of(call.visit().pages().asOf(), call.groupPage())),
                Route.json(
                        "/groups/{group}/jobs",
                        "The latest jobs with their cost, why others wait, and what would start now.",
                        List.of(),
                        PortalJson.JobList.class,
                        Reads::jobs),
                Route.json(
                        "/groups/{group}/quote",
                        "What a job would cost, and whether it would wait.",
                        Quotes.JOB,
                        PortalJson.JobPrice.class,
                        Quotes::of),
                Route.json(
                        Downloads.STATEMENT,
                        "The ledger of a group, a fund or a member, in dollars.",
                        Downloads.STATEMENT_OF,
                        FundJson.Statement.class,
                        Downloads::statement),
                Route.json(
                        "/requests",
                        "Your requests for more, and those of your groups.",
                        List.of(),
                        PortalJson.Requests.class,
                        call -> new PortalJson.Requests(call.visit().requests().visible().stream()
                                .map(PortalJson.Request::of)
                                .toList())),
                Route.json(
                        "/changes",
                        "What became of your changes of the last month.",
                        List.of(),
                        PortalJson.Changes.class,
                        call -> new PortalJson.Changes(call.visit().submissions().recent().stream()
                                .map(PortalJson.Change::of)
                                .toList())),
                Route.json(
                        Downloads.CHARGEBACK,
                        "A month's chargeback, with its subtotals and its bridge to the invoice.",
                        Downloads.INVOICE,
                        LedgerJson.Month.class,
                        call -> LedgerJson.Month.of(Downloads.chargeback(call))),
                Route.json(
                        "/centre",
                        "What needs attention, money that would go unused, the clusters, and the last cycle's problems.",
                        List.of(),
                        PortalJson.Centre.class,
                        call -> PortalJson.Centre.of(call.visit().ask(CentreOverview::of))),
                Route.json(
                        "/audit",
                        "Who changed what, the newest first.",
                        AUDIT_FILTERS,
                        LedgerJson.Audit.class,
                        call -> new LedgerJson.Audit(ApiMapper.INSTANCE.changes(audit(call)))));
    }

    public static List<AuditService.Line> audit(Call call) {
        LocalDate last = call.date("to").orElse(LocalDate.MAX);
        return call.visit().ask(AuditService::new).since(call.date("from").orElse(LocalDate.MIN)).stream()
                .filter(line -> !DateRange.dayOf(line.at()).isAfter(last)
                        && has(line.by(), call.text("by"))
                        && has(line.what(), call.text("about")))
                .sorted(comparing(AuditService.Line::at).reversed())
                .toList();
    }

    private static PortalJson.JobList jobs(Call call) {
        GroupStatus status = call.groupPage().status();
        return PortalJson.JobList.of(
                call.visit().pages().asOf(),
                call.visit().headroom(status),
                call.visit().pages().jobs(status.group().name()));
    }

    private static boolean has(String text, String part) {
        return GroupName.fold(text).contains(GroupName.fold(part));
    }
}
