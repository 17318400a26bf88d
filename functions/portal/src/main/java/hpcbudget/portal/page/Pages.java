package hpcbudget.portal.page;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.portal.api.Tokens;
import hpcbudget.portal.html.Block;
import hpcbudget.portal.html.Link;
import hpcbudget.portal.html.Page;
import hpcbudget.portal.html.Section;
import hpcbudget.portal.http.Response;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.route.Route;
import java.time.YearMonth;
import java.util.List;
import java.util.function.Function;

/** Where each page is. */
public final class Pages {
    static final String GROUP = "/groups/{group}";
    static final String JOBS = GROUP + "/jobs";
    static final String MONTH = "/months/{month}";

    private Pages() {}

    public static List<Route> routes() {
        return List.of(
                get("/", call -> Response.redirect(call.visit().roles().seesEveryGroup() ? "/centre" : "/groups")),
                get(
                        "/groups",
                        call -> oneOrList(call, GROUP, call.visit().roles().seesEveryGroup())),
                get("/jobs", call -> oneOrList(call, JOBS, false)),
                page(GROUP, call -> new OverviewPage(call).page()),
                page(JOBS, call -> new JobsPage(call).page()),
                page("/requests", RequestsPage::of),
                get("/months", Pages::toMonth),
                page(MONTH, call -> new MonthEndPage(call).page()),
                page("/centre", CentrePage::of),
                page("/audit", AuditPage::of),
                page("/account", call -> AccountPage.of(call, List.of())),
                new Route(
                        "POST",
                        Tokens.PATH,
                        "Make a token",
                        Tokens.NEW,
                        byte[].class,
                        call -> AccountPage.withNewToken(call).response(200)),
                new Route("POST", Tokens.REVOKE, "Revoke a token", List.of(), byte[].class, call -> {
                    Tokens.revoke(call);
                    return Response.redirect("/account");
                }));
    }

    static List<Link> tabs(GroupName group, String current) {
        return List.of(
                new Link("Budget", Route.fill(GROUP, group), current.equals(GROUP)),
                new Link("Jobs", Route.fill(JOBS, group), current.equals(JOBS)));
    }

    private static Response oneOrList(Call call, String path, boolean all) {
        List<GroupName> own = call.visit().roles().groups();
        if (!all && own.size() == 1) {
            return Response.redirect(Route.fill(path, own.get(0)));
        }
        List<GroupStatus> groups = call.visit().groups().stream()
                .filter(group -> all || own.contains(group.group().name()))
                .toList();
        Block list = GroupList.of(groups, path)
                .show(call, "There are no groups for you. The administrator adds them to the budget sheet.");
        return Frame.around(
                        call,
                        all ? "Groups" : path.equals(JOBS) ? "My jobs" : "My groups",
                        call.visit().pages().asOf(),
                        List.of(),
                        List.of(new Section(Text.count(groups.size(), "group"), list)))
                .response(200);
    }

    /** The month that is asked for, or else the last. */
    private static Response toMonth(Call call) {
        call.visit().actor().requireFinance("see a month's chargeback");
        YearMonth last = YearMonth.from(DateRange.dayOf(call.now())).minusMonths(1);
        return Response.redirect(Route.fill(MONTH, call.given("month").orElse(last.toString())));
    }

    private static Route page(String path, Function<Call, Page> page) {
        return get(path, call -> page.apply(call).response(200));
    }

    private static Route get(String path, Function<Call, Response> answer) {
        return new Route("GET", path, "A page", List.of(), byte[].class, answer);
    }
}
