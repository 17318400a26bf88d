package hpcbudget.portal.page;

import static java.util.Comparator.comparing;

import hpcbudget.core.app.access.Roles;
import hpcbudget.core.app.portal.RequestService;
import hpcbudget.core.app.submission.MoneyRequest;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.page.GroupPage;
import hpcbudget.formats.api.PortalJson;
import hpcbudget.portal.api.Change;
import hpcbudget.portal.html.Banner;
import hpcbudget.portal.html.Block;
import hpcbudget.portal.html.Listing;
import hpcbudget.portal.html.Page;
import hpcbudget.portal.html.Section;
import hpcbudget.portal.html.Tone;
import hpcbudget.portal.route.Call;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Requests for more: those to decide, a form for a new one, and those that have been made. */
final class RequestsPage {
    private static final int MOST_TO_DECIDE = 25;

    private RequestsPage() {}

    static Page of(Call call) {
        RequestService service = call.visit().requests();
        Roles roles = call.visit().roles();
        List<MoneyRequest> all = service.visible();
        List<Block> blocks = new ArrayList<>();
        List<MoneyRequest> open = all.stream()
                .filter(service::mayDecide)
                .sorted(comparing(MoneyRequest::at))
                .toList();
        if (!open.isEmpty()) {
            blocks.add(new Section(
                    Text.count(open.size(), "request") + " for you to decide",
                    open.stream()
                            .limit(MOST_TO_DECIDE)
                            .flatMap(request -> toDecide(call, request))
                            .toList()));
        }
        List<Block> forms = roles.groups().stream()
                .filter(group ->
                        roles.owned().contains(group) || roles.userIn(group).isPresent())
                .<Block>map(group -> asking(call, group).form(call, group))
                .toList();
        if (!forms.isEmpty()) {
            blocks.add(new Section("Ask for more", forms));
        }
        blocks.add(new Section("All requests", list(call, all)));
        return Frame.around(call, "Requests", blocks);
    }

    private static Stream<Block> toDecide(Call call, MoneyRequest request) {
        return Stream.of(
                new Banner(
                        Tone.WARNING,
                        request.by() + " asks for " + request.wish() + ".",
                        "Their reason: " + request.reason(),
                        request.toCentre()
                                ? ""
                                : "Accepting raises their own limit. The group's budget stays as it is."),
                Change.DECIDE.titled("Decide on " + request.wish()).form(call, request.group(), request.id()));
    }

    /** An owner asks the centre, and a member asks the owner. */
    private static Change asking(Call call, GroupName group) {
        return call.visit().roles().owned().contains(group)
                ? fitted(Change.REQUEST, call.visit().pages().page(group.toString()))
                        .titled("Ask the centre for more for " + group)
                : Change.REQUEST
                        .with(Change.AMOUNT.labelled("Dollars"))
                        .titled("Ask the owner of " + group + " for a higher limit");
    }

    private static Block list(Call call, List<MoneyRequest> all) {
        return new Listing<>("requests", all)
                .text("Made, UTC", request -> Frame.time(request.at()))
                .text("By", MoneyRequest::by)
                .text("For", MoneyRequest::wish)
                .text("Reason", MoneyRequest::reason)
                .state(
                        "State",
                        request -> PortalJson.Request.of(request).state(),
                        request -> request.decision() == null
                                ? Tone.WARNING
                                : request.decision().accepted() ? Tone.GOOD : Tone.BAD)
                .text(
                        "Answer",
                        request -> request.decision() == null
                                ? ""
                                : request.decision().by() + ": "
                                        + request.decision().reason())
                .show(call, "Nobody has asked for more.");
    }

    /** With the amount in the group's own unit. */
    static Change fitted(Change change, GroupPage page) {
        return change.with(Change.AMOUNT.labelled(
                switch (page.status().group().policy()) {
                    case CORE_LIMIT -> "Dollars, for this week";
                    case NONE -> "Service units";
                    case PACED -> "Dollars";
                    case FUNDS -> "Dollars, for the open fund that pays first";
                }));
    }
}
