package hpcbudget.portal.api;

import hpcbudget.core.app.submission.Submission;
import hpcbudget.formats.api.PortalJson;
import hpcbudget.portal.html.Form;
import hpcbudget.portal.http.Response;
import hpcbudget.portal.http.Urls;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.route.Parameter;
import hpcbudget.portal.route.Route;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** A change that a person can make. A program posts it to the API as JSON, and a page's form posts it to the same path. */
public record Change(
        String path,
        String title,
        String button,
        List<Parameter> parameters,
        Function<Call, Submission.Action> action) {
    private static final Parameter USER = Parameter.text("user", "User name");
    private static final Parameter CLUSTER =
            Parameter.text("cluster", "Its cluster, if there are several").optional();
    public static final Parameter FUND = Parameter.text("fund", "Fund");
    public static final Parameter AMOUNT = Parameter.amount("amount", "Amount");
    public static final Parameter USD =
            Parameter.amount("usd", "Dollars a week, or for a paced budget dollars to release early");
    private static final Parameter REASON = Parameter.text("reason", "Reason");

    public static final Change CAP = new Change(
            "/groups/{group}/caps",
            "Cap what a member may spend",
            "Set the cap",
            List.of(
                    USER,
                    Parameter.amount("usd", "Cap in dollars"),
                    Parameter.date("from", "Counted from").optional(),
                    REASON),
            call -> Submission.Action.cap(
                    call.group(),
                    call.text("user"),
                    call.amount("usd"),
                    call.date("from").orElse(null)));
    public static final Change MOVE = new Change(
            "/groups/{group}/moves",
            "Move a job to another fund",
            "Move the job",
            List.of(Parameter.text("job", "Job number"), CLUSTER, FUND, REASON),
            call -> Submission.Action.move(
                    call.group(), call.text("job"), call.given("cluster").orElse(null), call.text("fund")));
    public static final Change BOOST = new Change(
            "/groups/{group}/boosts",
            "Boost for a while",
            "Boost",
            List.of(USD, Parameter.date("until", "Last day"), REASON),
            call -> Submission.Action.boost(
                    call.group(), call.amount("usd"), call.date("until").orElseThrow()));
    public static final Change FREEZE = new Change(
            "/groups/{group}/freeze",
            "Freeze, so that no new job starts",
            "Freeze",
            List.of(REASON),
            call -> Submission.Action.freeze(call.group(), true));
    public static final Change UNFREEZE = new Change(
            "/groups/{group}/unfreeze",
            "Lift the freeze",
            "Unfreeze",
            List.of(REASON),
            call -> Submission.Action.freeze(call.group(), false));
    public static final Change GRANT = new Change(
            "/groups/{group}/grants",
            "Grant more",
            "Grant",
            List.of(AMOUNT, REASON),
            call -> Submission.Action.grant(call.group(), call.amount("amount")));
    public static final Change REQUEST = new Change(
            "/groups/{group}/requests",
            "Ask for more",
            "Send the request",
            List.of(AMOUNT, REASON),
            call -> Submission.Action.request(call.group(), call.amount("amount")));
    public static final Change DECIDE = new Change(
            "/groups/{group}/requests/{request}/decision",
            "Decide a request",
            "Send the decision",
            List.of(Parameter.choice("decision", "Decision", "accept", "decline"), REASON),
            call -> Submission.Action.decide(
                    call.group(), call.text("request"), call.text("decision").equals("accept")));
    public static final Change CLOSE = new Change(
            "/months/{month}/close",
            "Close the month for good",
            "Close the month",
            List.of(
                    Downloads.INVOICE.get(0),
                    REASON.labelled("Why days with jobs have no cost").optional()),
            call -> Submission.Action.close(call.month(), call.given("invoice").map(BigDecimal::new)));

    private static final List<Change> ALL = List.of(CAP, MOVE, BOOST, FREEZE, UNFREEZE, GRANT, REQUEST, DECIDE, CLOSE);

    public static List<Route> routes() {
        return ALL.stream()
                .flatMap(change -> Stream.of(change.forPrograms(), change.forPages()))
                .toList();
    }

    /** The same, with some of its parameters put more exactly for one group. */
    public Change with(Parameter... exact) {
        return new Change(
                path,
                title,
                button,
                parameters.stream()
                        .map(own -> Stream.of(exact)
                                .filter(each -> each.name().equals(own.name()))
                                .findFirst()
                                .orElse(own))
                        .toList(),
                action);
    }

    public Change titled(String other) {
        return new Change(path, other, button, parameters, action);
    }

    public Form form(Call call, Object... variables) {
        return Form.post(call, title, Route.fill(path, variables), parameters, button);
    }

    private Route forPrograms() {
        return new Route(
                "POST",
                Route.API + path,
                title + ". The next cycle, which this starts, carries it out.",
                Stream.concat(parameters.stream(), Stream.of(Call.ID)).toList(),
                PortalJson.Change.class,
                call -> Response.json(202, PortalJson.Change.of(submit(call))));
    }

    private Route forPages() {
        return new Route("POST", path, title, parameters, byte[].class, call -> {
            submit(call);
            return Response.redirect(Urls.local(call.text("back")));
        });
    }

    private Submission.Progress submit(Call call) {
        return call.visit()
                .submissions()
                .submit(
                        call.given("id").orElseGet(call.visit().site().secrets()::random),
                        action.apply(call),
                        call.text("reason"));
    }
}
